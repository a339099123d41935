"""The guided first game."""

from cardtable._play.protocol import Script, ScriptedMove
from cardtable._rules.refusal import N_

LESSON = Script(
    {"deck": ("star", "star", "drum", "drum", "owl", "cat", "bell", "kite", "moon", "moon")},
    (
        ScriptedMove("star@0,0", N_("Tap the star, then the table.")),
        ScriptedMove("cat@1,0", N_("Cards go side by side.")),
        ScriptedMove("star@2,0", N_("Put the twin on the other end!")),
        ScriptedMove("moon@0,0", N_("Twins on both ends win the whole line.")),
        ScriptedMove("drum@1,0", N_("Two dots: there are two drums. You hold both!")),
        ScriptedMove("bell@1,1"),
        ScriptedMove(
            "owl@1,2", N_("One dot: the owl has no twin. Use it to make the line longer.")
        ),
        ScriptedMove("kite@0,-1"),
        ScriptedMove("drum@1,3", N_("Columns count too. Take it!")),
        ScriptedMove("moon@-1,-1", N_("Whoever wins the most cards wins the game.")),
    ),
)
