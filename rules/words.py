"""Hungarian and French words for what every game shares."""

from rules.typed import spellings

HP_WORDS = "EP ÉP életerő életpont max-EP max-ÉP max-hp maximum-hp pv pv-max"

HEALING_WORDS = {
    "care": spellings(bandage="kötözés kötés", surgeon="felcser felcser-ellátás chirurgien"),
    "potions": spellings(healing="gyógyfőzet soin", magic="medzsikfőzet magique"),
}
