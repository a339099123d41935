"""Sound and speech, watched at the browser's own interfaces."""

from driver import action, advanced, go_home, open_game, play, set_hidden, short_marshal

WATCHED_AUDIO = """
  window.contexts = [];
  window.heard = [];
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      contexts.push(this);
      this.isFromTap = navigator.userActivation.isActive;
    }
  };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (time) {
    heard.push(contexts.indexOf(this.context));
    start.call(this, time);
  };
"""
# As WebKit after a locked screen: it says "running" while its clock stands still.
FREEZE = """() => {
  Object.defineProperty(contexts.at(-1), "currentTime", { value: contexts.at(-1).currentTime });
  const { now } = Date;
  Date.now = () => now() + 60_000;
}"""

# Its voices come late, and the first is a joke.
SPEECH = """
  localStorage.setItem("cardtable:settings", '{"aloud": true}');
  window.speech = { voices: [], now: null };
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
  Object.defineProperty(window, "speechSynthesis", { value: {
    getVoices: () => speech.voices,
    speak: ({ text, voice }) => { speech.now = text ? voice.name : null },
    cancel: () => { speech.now = null },
  } });
"""
VOICES_ARRIVE = """() => {
  const voice = { lang: "en-US", localService: true, default: true };
  speech.voices = ["Bubbles", "Samantha"].map((name) => ({ ...voice, name, voiceURI: name }));
  speechSynthesis.onvoiceschanged(new Event("voiceschanged"));
}"""


def test_audio_starts_in_a_tap_and_comes_back_after_it_was_closed_or_frozen(page, visit):
    page.add_init_script(WATCHED_AUDIO)
    game = short_marshal()
    with page.expect_response("**/sounds-*"):
        visit(page)
    assert page.evaluate("contexts.length") == 0
    open_game(page, game)
    for context, mishap in enumerate(["0", "contexts[0].close()", FREEZE]):
        page.evaluate(mishap)
        game = play(page, game)
        page.wait_for_function(f"heard.includes({context})")
    assert page.evaluate("contexts.map((each) => each.isFromTap)") == [True] * 3


def test_a_good_voice_speaks_until_it_is_hidden_left_or_switched_off(page, visit):
    def is_heard(name):
        page.wait_for_function("name => speech.now === name", arg=name)

    def hint():
        action(page, "hint").click()
        is_heard("Samantha")

    page.add_init_script(SPEECH)
    game = short_marshal(["Sara", {"name": "Pip", "bot": "robot-1"}])
    open_game(visit(page), advanced(game, 6))  # late, where a hint is quickly found
    page.evaluate(VOICES_ARRIVE)
    hint()
    set_hidden(page, is_hidden=True)
    is_heard(None)
    set_hidden(page, is_hidden=False)

    hint()
    go_home(page)
    is_heard(None)

    action(page, "continue").click()
    hint()
    action(page, "menu").click()
    action(page, "switches").click()
    page.locator("[name=aloud]").click()
    is_heard(None)
