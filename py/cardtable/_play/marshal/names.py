"""What players call each design."""

from cardtable._rules.refusal import N_

DESIGN_NAMES = {
    "anchor": N_("anchor"),
    "apple": N_("apple"),
    "bell": N_("bell"),
    "boot": N_("boot"),
    "cat": N_("cat"),
    "compass": N_("compass"),
    "crown": N_("crown"),
    "drum": N_("drum"),
    "feather": N_("feather"),
    "fish": N_("fish"),
    "flag": N_("flag"),
    "key": N_("key"),
    "kite": N_("kite"),
    "lantern": N_("lantern"),
    "medal": N_("medal"),
    "moon": N_("moon"),
    "mushroom": N_("mushroom"),
    "owl": N_("owl"),
    "rocket": N_("rocket"),
    "shield": N_("shield"),
    "ship": N_("ship"),
    "star": N_("star"),
    "sun": N_("sun"),
    "tent": N_("tent"),
    "tower": N_("tower"),
    "trumpet": N_("trumpet"),
    "umbrella": N_("umbrella"),
}
