// Passes on what the mouse and the fingers do on the canvas.

/** @import { FingerPhase, MouseAction, Send } from "./messages.js" */

/** The bit of each button in `MouseEvent.buttons`. */
const BUTTONS = /** @type {const} */ ([
  [1, "Left"],
  [2, "Right"],
  [4, "Middle"],
]);
/** @type {Record<string, FingerPhase>} */
const FINGER_PHASES = { pointerdown: "down", pointermove: "move", pointerup: "up", pointercancel: "cancel" };
/** These distances are in CSS pixels. */
const FINGER_TOLERANCE = 8;
const WHEEL_NOTCH = 40;

export class Pointers {
  #canvas;
  #send;
  #pixelSize;
  #isActive;
  #heldButtons = 0;
  #scrolled = { x: 0, y: 0 };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Send} send
   * @param {() => { width: number, height: number }} pixelSize The size of the canvas, as the app was last told it.
   * @param {() => boolean} isActive Whether the monitor may take the wheel and the fingers from its page.
   */
  constructor(canvas, send, pixelSize, isActive) {
    this.#canvas = canvas;
    this.#send = send;
    this.#pixelSize = pixelSize;
    this.#isActive = isActive;
    const onPointer = (/** @type {PointerEvent} */ event) =>
      event.pointerType === "touch" ? this.#onFinger(event) : this.#onMouse(event);
    canvas.onpointerdown = onPointer;
    canvas.onpointermove = onPointer;
    canvas.onpointerup = onPointer;
    canvas.onpointercancel = onPointer;
    canvas.onpointerleave = (event) => {
      if (event.pointerType !== "touch") {
        this.#heldButtons = 0;
        send({ type: "mouseGone" });
      }
    };
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
  }

  /** @param {PointerEvent} event */
  #onFinger(event) {
    // Until it is tapped, a monitor in a page leaves the fingers to scroll the page. The tap gives it the focus.
    if (!this.#isActive()) {
      return;
    }
    const tolerance = (FINGER_TOLERANCE * this.#pixelSize().width) / this.#canvas.clientWidth;
    this.#send({
      type: "finger",
      id: event.pointerId,
      phase: FINGER_PHASES[event.type],
      ...this.#positionOf(event),
      tolerance,
    });
  }

  /** @param {PointerEvent} event */
  #onMouse(event) {
    const takesFocus = event.type === "pointerdown" && !this.#isActive();
    if (event.type === "pointerdown") {
      this.#canvas.setPointerCapture(event.pointerId);
      this.#canvas.focus({ preventScroll: true });
    }
    // A second button comes as a move, and so does a drag that began elsewhere on the page.
    const isOurs = event.type === "pointerdown" || this.#heldButtons !== 0;
    const heldButtons = isOurs ? event.buttons : 0;
    const changedButtons = heldButtons ^ this.#heldButtons;
    this.#heldButtons = heldButtons;
    if (changedButtons === 0) {
      this.#sendMouse("move", event);
    }
    for (const [bit, name] of BUTTONS) {
      if (changedButtons & bit) {
        this.#sendMouse(heldButtons & bit ? `press${name}` : `release${name}`, event, takesFocus);
      }
    }
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    if (!this.#isActive()) {
      return;
    }
    event.preventDefault();
    // A mouse sends a whole notch at once, and a touchpad many small steps.
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_NOTCH;
    const x = this.#scrolled.x + event.deltaX * unit;
    const y = this.#scrolled.y + event.deltaY * unit;
    this.#scrolled = { x: 0, y: 0 };
    if (Math.abs(y) >= WHEEL_NOTCH) {
      this.#sendMouse(y < 0 ? "wheelUp" : "wheelDown", event);
    } else if (Math.abs(x) >= WHEEL_NOTCH) {
      this.#sendMouse(x < 0 ? "wheelLeft" : "wheelRight", event);
    } else {
      this.#scrolled = { x, y };
    }
  }

  /**
   * @param {MouseAction} action
   * @param {MouseEvent} event
   * @param {boolean} takesFocus
   */
  #sendMouse(action, event, takesFocus = false) {
    const ctrl = event.ctrlKey || event.metaKey;
    this.#send({ type: "mouse", action, ...this.#positionOf(event), shift: event.shiftKey, ctrl, takesFocus });
  }

  /**
   * @param {MouseEvent} event
   * @returns {{ x: number, y: number }}
   */
  #positionOf(event) {
    const box = this.#canvas.getBoundingClientRect();
    const { width, height } = this.#pixelSize();
    return {
      x: Math.floor(((event.clientX - box.left) * width) / box.width) || 0,
      y: Math.floor(((event.clientY - box.top) * height) / box.height) || 0,
    };
  }
}
