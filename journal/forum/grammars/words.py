"""The Hungarian, French and English words around a roll typed by hand, as pieces of pattern."""


def _any(words: str) -> str:
    """One of the words, whole. An underscore stands for a space."""
    choices = "|".join(words.split()).replace("_", "[ ]").replace("'", "['’]")
    return rf"(?:(?:{choices})(?![^\W_]))"


ROLLED = _any(r"""
    (?:ki|meg|újra)?dob(?:tam|tál|ott|tunk|tak) gurít(?:ottam|ott) dobás(?:a|om|od|ai|aim)
    (?:re-?)?rolled
    j'?_?ai_(?:fait|obtenu|tiré|lancé|roulé|sorti) (?<!il_)(?<!ça_)(?<!la_)(?<!y_)a_fait
    a_(?:obtenu|tiré|roulé) j'obtiens je_fais
""")
"""A number may follow these with nothing between."""
ROLLS = _any("rolls i_roll obtient")
"""So may these, but rules are written in the same tense."""
GOT = _any("i_got j'ai_eu")
"""These are about a roll only if the sentence goes on to say so."""
ROLL = _any(r"""
    [^\W\d]{0,20}dobás(?:ok|a|om)? [^\W\d]{0,20}prób(?:a|ája|ám) dobok
    jets? lancers? lancé tirage test(?=_de_|_d') (?:re-?)?roll rolling (?<=\w_)check 🎲
""")
"""These take a colon, perhaps after a few words: "Jet de Discrétion : 45"."""
RESULT = _any("eredmény(?:e|em|ek)? résultats? results?")
DICE = _any("kock(?:a|ák|ával|át|áim) dés? dice")
THROWN = _any(r"""
    die dice roll(?:ed)? nat(?:ural)? dés? jet(?:_de_dés?)? lancer kock(?:a|ák) dob(?:ás|ott)
""")
"""In brackets after a number, these say that it was rolled."""
ACTION = _any(r"""
    támad\w{0,8} véd(?:ekez|és|elem|ő)\w{0,6} sebzés kezdeményezés akaraterő ügyesség erő
    szakértelem mentalitás állóképesség lövés TÉK? VÉK?
    attaque défense dégâts parade esquive initiative
    attack damage dmg defen[cs]e init to_hit save stealth perception
""")

GIVES = _any(r"""
    got gets? getting gives? giving gave came_up comes_up is_a
    (?:ça_|ce_qui_|qui_)?(?:me_)?(?:donne|fait) obtenu obtiens et_fais dobva lett kijött
""")
FILLER = _any(r"""
    and i it which with of was is et je est de és az? pedig most végül ezt ezeket kockával
    értéke következőt? just only again
""")
ARTICLE = _any("an?_nat(?:ural)? nat(?:ural)? an? une? egy")
AND = _any("and et puis és meg majd")
SUM = _any(r"""
    (?:for_|with_)?(?:a_)?total(?:_of|_is|_de)? totall?ing sum (?:pour|soit)_un_total_de au_total
    somme össz(?:esen|eg|ege|\.)?
""")
THAT_IS = _any("azaz vagyis tehát soit donc so for")
SUCCESSES = _any(r"siker\w{0,6} succès réussites? success(?:es)? hits?")
TARGET = _any(r"""
    célszám\w{0,4} cél csz nehézség\w{0,4} ellen diff(?:iculté|iculty)?\.? seuil contre sous DD SR
    vs\.? versus against target DC AC TN CA
""")
FOR = _any(r"for to on pour en de d'\w{1,20} [^\W\d]{2,20}(?:r[ae]|h[oeö]z)")
WITH = _any("on with using sur avec aux? à")
THE = _any("an? the my his her une? le mon son ma")

FOLLOWS = _any(r"""
    for on to with and but so which in under against vs versus total plus using this again
    damage dmg success\w{0,3} fail\w{0,3} crit\w{0,4} miss hit then lol xd here
    aux? en sur sous pour et mais donc avec contre à ce soit de_dégâts dégâts naturel
    réussi\w{0,2} raté échec je
    és de így ami az?(?=_) vagyis tehát azaz ezért szóval lett volt sajnos siker\w{0,6} kudarc
    [^\W\d]{0,20}(?:ásra|ésre|próbára|ségre)
""")
"""After a number, these leave it a result. Most other words make it a count of something."""
UNIT = _any(r"""
    [kcm]?m kg g ft lbs? mph h min s gp sp po pa xp px
    times? feet foot yards? miles? met(?:er|re)s? inch(?:es)? pounds? tons? years? days? hours?
    minutes? seconds? rounds? turns? gold coins? dice sided
    fois (?:kilo)?mètres? pas lieues? heures? jours? ans? tours? cases? pièces? euros? dés
    (?:kilo)?méter\w{0,4} láb\w{0,3} lépés\w{0,3} nap\w{0,3} ór[aá]\w{0,3} perc(?:ig|et|re)?
    kör(?:ig|re|t|ön)? arany\w{0,2} forint\w{0,2} alkalom\w{0,3} kock\w{1,5} db darab
    sz[oeö]r
""")
ESTIMATE = _any(r"""
    max(?:imum)? per each or par ou vagy (?:on_|in_)?average avg (?:en|de)_moyenne átlag\w{0,5}
""")
IF = _any(
    "if unless whenever suppose si s'ils? ha hogyha amennyiben average moyenne átlag(?:osan)?"
)
WHOEVER = _any("when who whoever that anyone each every quand lorsqu\\w? qui quiconque chaque")
PICKS = _any(r"""
    (?:dis)?adv(?:antage)? keep\w{0,3} drop\w{0,4} best highest lowest halved
    (?:dés)?avantage garde meilleur előny\w{0,3} hátrány\w{0,3} legjobb\w{0,3} felez\w{0,4}
""")
"""The total is not that of all the faces."""
IN_LETTERS = _any(r"""
    one two three four five six seven eight nine ten eleven twelve \w{3,5}teen twenty
    deux trois quatre cinq sept huit neuf dix onze douze treize quatorze quinze seize vingt
    (?:tizen)?(?:egyes|kettes|hármas|négyes|ötös|hatos|hetes|nyolcas|kilences)t? tízest? húszast?
    kettő három négy öt hat hét nyolc kilenc tíz
""")
STATISTIC = _any(r"""
    bonus malus mod(?:ifiers?|ificateurs?)? módosító\w{0,3} bónusz\w{0,2} level niveau szint\w{0,3}
    range portée cost coût weight poids count nombre száma needed requis kell
""")
