"""The rulebook's own words, and a few that French GMs would try."""

from rules.typed import spellings
from rules.words import HEALING_WORDS, HP_WORDS

_IMPROVISED = "1 alkalmatlan alkalmi improvisé improvisée"

WORDS = {
    "sheet": spellings(
        hp=HP_WORDS,
        strength="Erő force",
        dexterity="Ügyesség dextérité",
        stamina="Állóképesség endurance",
        mentality="Mentalitás mental",
        expertise="Szakértelem",
        melee="TÉK mêlée",
        ranged="TÉT tir distance",
        defence="VÉK defense",
        most_attackers="legtöbb-támadó assaillants-max",
    ),
    "gear": spellings(
        melee="közelharci közelharc fegyver közelharci-fegyver weapon melee-weapon arme "
        "arme-de-mêlée",
        ranged="távolsági távolsági-fegyver lőfegyver ranged-weapon tir arme-à-distance",
        shield="pajzs bouclier",
        armour="vért vértezet páncél armor armure",
    ),
    "wounds": spellings(
        light="könnyű légère",
        moderate="közepes közepesen-súlyos modérée",
        severe="súlyos grave",
        mortal="halálos mortelle",
    ),
    **HEALING_WORDS,
    "melee": spellings(
        improvised=f"{_IMPROVISED} alkalmatlan-fegyver",
        small="2 kis kicsi kis-fegyver petit petite",
        **{
            "one-handed": "3 egykezes egykezes-fegyver à-une-main",
            "two-handed": "4 kétkezes kétkezes-fegyver à-deux-mains",
        },
    ),
    "ranged": spellings(
        improvised=f"{_IMPROVISED} alkalmatlan-fegyver",
        thrown="2 hajító hajítófegyver jet de-jet",
        bow="3 íj íjak arc",
        crossbow="4 számszeríj arbalète",
        firearm="5 4+1 tűzfegyver arme-à-feu",
    ),
    "shield": spellings(
        improvised=f"{_IMPROVISED} alkalmatlan-pajzs",
        small="2 kis kicsi kis-pajzs petit",
        medium="3 közepes közepes-pajzs moyen",
        large="4 nagy nagy-pajzs grand",
    ),
    "armour": spellings(
        light="1 könnyű könnyű-vértezet légère",
        medium="2 közepes közepes-vértezet moyenne",
        heavy="3 nehéz nehéz-vértezet lourde",
        full="4 teljes teljes-vértezet complète",
    ),
}
