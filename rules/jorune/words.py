"""The rulebook's own words, and a few that Hungarian GMs would try."""

from rules.typed import spellings
from rules.words import HEALING_WORDS, HP_WORDS

_SHORT = {
    "strength": "force FO erő",
    "agility": "agilité AG ügyesség",
    "speed": "rapidité RA gyorsaság",
    "mind": "esprit ES elme",
    "senses": "sens SE érzékek",
}


def _bonus(names: str) -> str:
    """A roster reads the apostrophe of a title as a space, which makes `bonus-d-esprit`."""
    forms = ("bonus-{}", "bonus-de-{}", "bonus-d'{}", "bonus-d-{}", "{}-bonus", "{}-bónusz")
    return " ".join(form.format(name) for name in names.split() for form in forms)


_WEAPONS = spellings(polearm="hast arme-d'hast szálfegyver", sword="épée kard")


WORDS = {
    **HEALING_WORDS,
    "sheet": spellings(
        **_SHORT,
        **{f"{key}_bonus": _bonus(f"{key} {names}") for key, names in _SHORT.items()},
        hp=f"{HP_WORDS} points-de-vie",
        wound_limit="blessures-max blessure-max max-blessures limite-de-blessures "
        "nombre-de-blessures-max nombre-de-blessure-max sebhatár",
        isho="isho",
        colour="couleur color szín",
        constitution="CO állóképesség",
        size="taille méret",
        protection="védettség",
        damage_bonus=f"{_bonus('dégâts damage sebzés')} bonus-aux-dégâts",
        movement="mouvement mozgás",
        unarmed="mains-nues pusztakéz",
        race="faj",
    ),
    "gear": spellings(
        weapon="arme fegyver",
        dots="dot nb-de-dots nombre-de-dots pötty",
        damage="dégâts dégâts-de-l'arme dégâts-de-l-arme sebzés",
        range="portée hatótáv",
        thrown="lancer lancé lancée jet hajító",
        reload="recharge recharger rechargement újratöltés",
        armour="armure armor vért páncél",
    ),
    "moves": spellings(
        charge="roham",
        stand="se-relever relever debout felállás",
        hold="sacrifier tenir rester kivárás",
        **{"boxer-step": "pas-du-boxeur boxeur boxer bokszlépés"},
    ),
    "defences": spellings(
        parry="parade hárítás",
        dodge="esquive kitérés",
        receive="réception réception-de-charge rohamfogadás",
        dive="plonger plongeon vetődés",
        none="aucune aucun rien nincs",
    ),
    "ranges": spellings(
        short="courte courte-portée rövid",
        normal="normale portée-normale normál",
        long="lointaine longue portée-lointaine hosszú",
        extreme="portée-extrême extrém",
        **{"point-blank": "bout-portant bt-portant à-bout-portant közvetlen"},
    ),
    "receiving": _WEAPONS,
    "weapons": _WEAPONS,
    # In a table that is listed here, a GM's file may spell rows and sheet keys in any way.
    "races": {},
    "armour": {},
}
