"""The browser, as far as the page uses it. Add a member here when you first need it.

JavaScript's `null` arrives as `JsNull`, and `undefined` as `None`. What an old browser lacks is
declared all the same: ask with `hasattr`.
"""

from array import array
from collections.abc import Awaitable, Callable, Iterator
from typing import Generic, Self, TypeVar

from pyodide.ffi import JsNull, JsValue

_T = TypeVar("_T")
_E = TypeVar("_E", bound=Event)

class List(Generic[_T]):
    length: int
    def __iter__(self) -> Iterator[_T]: ...
    def to_py(self) -> list[_T]: ...

class Object:
    fromEntries: object
    @staticmethod
    def keys(of: object) -> List[str]: ...

class Promise:
    @staticmethod
    def new(executor: Callable[..., object]) -> Awaitable[object]: ...

# Elements

class EventTarget:
    def addEventListener(
        self, kind: str, listener: Callable[[_E], object], options: JsValue = ...
    ) -> None: ...
    def removeEventListener(
        self, kind: str, listener: Callable[[_E], object], options: JsValue = ...
    ) -> None: ...

class DOMRect:
    left: float
    top: float
    width: float
    height: float

class Style:
    backgroundImage: str
    fontFamily: str
    cssText: str
    translate: str
    def setProperty(self, name: str, value: str | float) -> None: ...

class Parent(EventTarget):
    children: List[Element]
    def querySelector(self, selector: str) -> Element | JsNull: ...
    def querySelectorAll(self, selector: str) -> List[Element]: ...
    def contains(self, other: EventTarget | JsNull) -> bool: ...

class Element(Parent):
    id: str
    lang: str
    dir: str
    hidden: bool
    isConnected: bool
    scrollTop: float
    textContent: str
    outerHTML: str
    style: Style
    def getAttribute(self, name: str) -> str | JsNull: ...
    def setAttribute(self, name: str, value: str) -> None: ...
    def hasAttribute(self, name: str) -> bool: ...
    def removeAttribute(self, name: str) -> None: ...
    def matches(self, selector: str) -> bool: ...
    def closest(self, selector: str) -> Element | JsNull: ...
    def cloneNode(self, deep: bool) -> Self: ...
    def append(self, *children: Element | str) -> None: ...
    def before(self, *siblings: Element) -> None: ...
    def after(self, *siblings: Element) -> None: ...
    def replaceChildren(self, *children: Element) -> None: ...
    def replaceWith(self, *others: Element) -> None: ...
    def remove(self) -> None: ...
    def animate(self, keyframes: JsValue, options: JsValue) -> object: ...
    def getAnimations(self) -> List[Animation]: ...
    def getAttributeNames(self) -> List[str]: ...
    def click(self) -> None: ...
    def focus(self, options: JsValue = ...) -> None: ...
    def getBoundingClientRect(self) -> DOMRect: ...

class Animation:
    def cancel(self) -> None: ...

class Control(Element):
    """A button, an input, a select or a text area."""

    name: str
    type: str
    value: str
    placeholder: str
    checked: bool
    disabled: bool
    files: List[File]

class HTMLDialogElement(Element):
    open: bool
    def showModal(self) -> None: ...
    def close(self) -> None: ...

class HTMLTemplateElement(Element):
    innerHTML: str
    content: Parent

class Idiomorph:
    @staticmethod
    def morph(old: Element, new: Element, options: JsValue) -> object: ...

class Image(Element):
    src: str
    @classmethod
    def new(cls) -> Self: ...
    def decode(self) -> Awaitable[None]: ...

class Pen:
    """A canvas's two-dimensional context."""

    direction: str
    fillStyle: str
    font: str
    textAlign: str
    textBaseline: str
    def arc(self, x: float, y: float, radius: float, start: float, end: float) -> None: ...
    def beginPath(self) -> None: ...
    def clip(self) -> None: ...
    def drawImage(self, image: Element, x: float, y: float, w: float, h: float) -> None: ...
    def fillRect(self, x: float, y: float, width: float, height: float) -> None: ...
    def fillText(self, text: str, x: float, y: float, room: float) -> None: ...
    def restore(self) -> None: ...
    def save(self) -> None: ...

class HTMLCanvasElement(Element):
    width: int
    height: int
    def getContext(self, kind: str) -> Pen: ...
    def toBlob(self, callback: Callable[..., object]) -> None: ...

class Document(Parent):
    documentElement: Element
    activeElement: Element | JsNull
    hidden: bool
    def createElement(self, tag: str) -> Element: ...
    def elementFromPoint(self, x: float, y: float) -> Element | JsNull: ...

class ResizeObserver:
    @classmethod
    def new(cls, callback: Callable[[object, object], object]) -> Self: ...
    def observe(self, element: Element) -> None: ...
    def disconnect(self) -> None: ...

class MutationObserver:
    @classmethod
    def new(cls, callback: Callable[[object, object], object]) -> Self: ...
    def observe(self, node: Parent, options: JsValue) -> None: ...
    def disconnect(self) -> None: ...

class Function:
    def bind(self, this: object, *values: object) -> Callable[[float], object]: ...

class MessagePort:
    onmessage: object
    postMessage: Function

class MessageChannel:
    port1: MessagePort
    port2: MessagePort
    @classmethod
    def new(cls) -> Self: ...

class MediaQueryList:
    matches: bool

# Events

class Event:
    type: str
    target: EventTarget
    cancelable: bool
    def preventDefault(self) -> None: ...

class MouseEvent(Event):
    clientX: float
    clientY: float
    button: int
    detail: int
    ctrlKey: bool

class PointerEvent(MouseEvent):
    pointerId: int
    pointerType: str
    isPrimary: bool
    timeStamp: float
    width: float
    height: float

class AnimationEvent(Event):
    pseudoElement: str

class WheelEvent(MouseEvent):
    deltaY: float
    deltaMode: int

class KeyboardEvent(Event):
    key: str
    repeat: bool

class DataTransfer:
    files: List[File]
    def getData(self, kind: str) -> str: ...

class DragEvent(Event):
    dataTransfer: DataTransfer

class ClipboardEvent(Event):
    clipboardData: DataTransfer

class PageTransitionEvent(Event):
    persisted: bool

class StorageEvent(Event):
    key: str | JsNull

class MessageEvent(Event):
    source: object
    data: object

# Files, addresses and storage

class ArrayBuffer:
    def to_bytes(self) -> bytes: ...

class Blob:
    def slice(self, start: int, end: int) -> Blob: ...
    def arrayBuffer(self) -> Awaitable[ArrayBuffer]: ...

class File(Blob):
    name: str
    @classmethod
    def new(cls, parts: JsValue, name: str, options: JsValue) -> Self: ...

class Response:
    ok: bool
    def text(self) -> Awaitable[str]: ...
    def arrayBuffer(self) -> Awaitable[ArrayBuffer]: ...

class URLSearchParams:
    def delete(self, name: str) -> None: ...

class URL:
    href: str
    searchParams: URLSearchParams
    @classmethod
    def new(cls, address: str, base: str = ...) -> Self: ...
    @staticmethod
    def createObjectURL(blob: Blob) -> str: ...
    @staticmethod
    def revokeObjectURL(address: str) -> None: ...

class Location:
    href: str
    hash: str
    hostname: str
    pathname: str
    search: str
    def reload(self) -> None: ...

class History:
    state: object
    def pushState(self, state: object, unused: str) -> None: ...
    def replaceState(self, state: object, unused: str, address: str = ...) -> None: ...
    def back(self) -> None: ...
    def go(self, steps: int) -> None: ...

class Storage:
    def getItem(self, key: str) -> str | JsNull: ...
    def setItem(self, key: str, text: str) -> None: ...
    def removeItem(self, key: str) -> None: ...

# The device

class ServiceWorker(EventTarget):
    def postMessage(self, message: str) -> None: ...

class ServiceWorkerRegistration(EventTarget):
    installing: ServiceWorker | JsNull
    waiting: ServiceWorker | JsNull
    active: ServiceWorker | JsNull
    def update(self) -> Awaitable[object]: ...

class ServiceWorkerContainer(EventTarget):
    onmessage: Callable[[MessageEvent], None]
    def register(self, script: str) -> Awaitable[ServiceWorkerRegistration | None]: ...

class Clipboard:
    def readText(self) -> Awaitable[str]: ...
    def writeText(self, text: str) -> Awaitable[None]: ...

class StorageManager:
    def persist(self) -> Awaitable[bool]: ...
    def persisted(self) -> Awaitable[bool]: ...

class WakeLockSentinel:
    released: bool
    def release(self) -> Awaitable[None]: ...

class WakeLock:
    def request(self, kind: str) -> Awaitable[WakeLockSentinel]: ...

class UserActivation:
    hasBeenActive: bool

class MediaStreamTrack:
    readyState: str
    muted: bool
    def getSettings(self) -> object: ...
    def stop(self) -> None: ...

class MediaStream:
    def getTracks(self) -> List[MediaStreamTrack]: ...

class MediaDeviceInfo:
    kind: str
    deviceId: str

class MediaDevices:
    def enumerateDevices(self) -> Awaitable[List[MediaDeviceInfo]]: ...
    def getUserMedia(self, constraints: JsValue) -> Awaitable[MediaStream]: ...

class HTMLVideoElement(Element):
    srcObject: MediaStream
    muted: bool
    def play(self) -> Awaitable[None]: ...

class DetectedBarcode:
    rawValue: str

class BarcodeDetector:
    @classmethod
    def new(cls, options: JsValue) -> Self: ...
    def detect(self, picture: HTMLVideoElement) -> Awaitable[List[DetectedBarcode]]: ...

class BarcodeDetectionAPI:
    """What the npm package barcode-detector defines."""

    BarcodeDetector: type[BarcodeDetector]
    @staticmethod
    def prepareZXingModule(options: JsValue) -> Awaitable[object]: ...
    @staticmethod
    def purgeZXingModule() -> None: ...

class RTCDataChannel:
    readyState: str
    bufferedAmount: int
    onopen: Callable[[Event], None] | None
    onmessage: Callable[[MessageEvent], None] | None
    def send(self, text: str) -> None: ...

class RTCSessionDescription:
    sdp: str

class RTCPeerConnection:
    iceGatheringState: str
    localDescription: RTCSessionDescription
    @classmethod
    def new(cls, configuration: JsValue) -> Self: ...
    def createDataChannel(self, label: str, options: JsValue) -> RTCDataChannel: ...
    def setLocalDescription(self) -> Awaitable[None]: ...
    def setRemoteDescription(self, description: JsValue) -> Awaitable[None]: ...
    def addIceCandidate(self, candidate: JsValue) -> Awaitable[None]: ...
    def close(self) -> None: ...

class Navigator:
    mediaDevices: MediaDevices
    userAgent: str
    language: str
    maxTouchPoints: int
    standalone: bool
    clipboard: Clipboard
    serviceWorker: ServiceWorkerContainer
    storage: StorageManager
    userActivation: UserActivation
    wakeLock: WakeLock
    def share(self, content: JsValue) -> Awaitable[None]: ...
    def vibrate(self, milliseconds: int) -> bool: ...

class Float32Array:
    def assign(self, samples: array[float]) -> None: ...

class AudioBuffer:
    @classmethod
    def new(cls, options: JsValue) -> Self: ...
    def getChannelData(self, channel: int) -> Float32Array: ...

class AudioParam:
    value: float

class AudioNode:
    def connect(self, to: AudioNode) -> AudioNode: ...
    def disconnect(self) -> None: ...

class AudioBufferSourceNode(AudioNode):
    buffer: AudioBuffer
    playbackRate: AudioParam
    def start(self, time: float) -> None: ...

class AudioContext:
    state: str
    currentTime: float
    destination: AudioNode
    @classmethod
    def new(cls) -> Self: ...
    def resume(self) -> Awaitable[None]: ...
    def close(self) -> Awaitable[None]: ...
    def createBufferSource(self) -> AudioBufferSourceNode: ...
    def createGain(self) -> AudioNode: ...

class Formatter:
    @classmethod
    def new(cls, language: str, options: JsValue) -> Self: ...
    def format(self, value: float | JsValue) -> str: ...

class Intl:
    DateTimeFormat: type[Formatter]
    ListFormat: type[Formatter]
    NumberFormat: type[Formatter]

class Console:
    def debug(self, *values: object) -> None: ...
    def warn(self, *values: object) -> None: ...

class XMLHttpRequest:
    responseText: str
    @staticmethod
    def new() -> XMLHttpRequest: ...
    def open(self, method: str, url: str, is_async: bool) -> None: ...
    def send(self) -> None: ...

class SpeechSynthesisVoice:
    name: str
    voiceURI: str
    lang: str
    localService: bool
    default: bool

class SpeechSynthesisUtterance:
    voice: SpeechSynthesisVoice
    lang: str
    rate: float
    @staticmethod
    def new(text: str) -> SpeechSynthesisUtterance: ...

class SpeechSynthesis:
    onvoiceschanged: Callable[[Event], None]
    def getVoices(self) -> List[SpeechSynthesisVoice]: ...
    def speak(self, utterance: SpeechSynthesisUtterance) -> None: ...
    def cancel(self) -> None: ...

class Loader:
    """What js/loader.js hands to Python."""

    language: str
    direction: str
    bundles: List[str]  # the late ones that it has fetched already

class Journal:
    """What js/journal.js hands to Python."""

    answer: str | None
    def read(self) -> None: ...
    def write(self, key: str, text: str | None, stamp: float) -> None: ...

journal: Journal
loader: Loader
speechSynthesis: SpeechSynthesis
window: EventTarget
document: Document
history: History
location: Location
navigator: Navigator
console: Console
localStorage: Storage | JsNull

def fetch(address: str) -> Awaitable[Response]: ...
def getComputedStyle(element: Element) -> Style: ...
def matchMedia(query: str) -> MediaQueryList: ...
def requestAnimationFrame(callback: Callable[[float], object]) -> int: ...
def setTimeout(callback: Callable[[_T], object], milliseconds: int, argument: _T) -> int: ...
