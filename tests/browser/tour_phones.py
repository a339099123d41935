"""A part of the walk in tour.py. No connection is opened: a stand-in only gives its address."""

from driver import action, from_menu, go_home, open_game, short_marshal, wait_for_home
from pairing import code_on, invite, paste
from tour import NAMES

NEVER_CONNECTS = """() => {
  window.RTCPeerConnection = class {
    iceGatheringState = "complete";
    localDescription = { sdp: [
      "a=candidate:1 1 udp 1 192.0.2.1 9 typ host",
      "a=ice-ufrag:name", "a=ice-pwd:password", `a=fingerprint:sha-256 ${"AB".repeat(32)}`,
    ].join("\\r\\n") };
    createDataChannel() { return { readyState: "connecting" }; }
    async setLocalDescription() {}
    async setRemoteDescription() {}
    async addIceCandidate() {}
    close() {}
  };
}"""


def phones(page):
    page.evaluate(NEVER_CONNECTS)
    open_game(page, short_marshal(NAMES[:2]))
    from_menu(page, "phones")
    page.wait_for_selector("[data-action=invite]")
    yield "seats for phones"
    invitation = invite(page, 0)
    yield "invitation for a phone"
    action(page, "close").click()
    go_home(page)
    action(page, "join").click()
    paste(page, "hello")
    yield "scanning"
    paste(page, invitation)
    code_on(page)
    yield "reply to an invitation"
    action(page, "back").click()
    wait_for_home(page)


PARTS = [phones]
