// The style of a monitor's shadow tree. It is in a script so that the monitor has its size before anything is drawn.

export const STYLE = new CSSStyleSheet();

STYLE.replaceSync(`
  :host { display: block; width: 640px; max-width: 100%; }
  /* On a phone that is held sideways, the whole monitor has to fit on the screen. */
  @media (max-height: 500px) { :host { width: min(640px, 100vh * 4 / 3 + 260px); } }
  :host([hidden]), [hidden] { display: none !important; }
  :host([page]) { position: fixed; inset: 0; width: auto; }
  * { box-sizing: border-box; }

  .frame {
    position: relative;
    display: flex;
    flex-direction: column;
    height: 100%;
    background: #000;
    color: #1e1b16;
    font: 15px/1.3 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace;
    text-align: left;
    -webkit-tap-highlight-color: transparent;
  }
  .frame:not(:has(canvas)) { aspect-ratio: 4 / 3; }
  :host([page]) .frame { aspect-ratio: auto; }

  canvas {
    flex: 1 1 auto;
    width: 100%;
    min-width: 0;
    min-height: 0;
    aspect-ratio: 4 / 3;
    contain: size;
    outline: none;
    -webkit-user-select: none;
    user-select: none;
    -webkit-touch-callout: none;
  }
  :host(:focus-within) canvas, :host([page]) canvas, :host(:fullscreen) canvas { touch-action: none; }
  :host(:focus-within:not([page])) { outline: 2px solid #20c020; outline-offset: 2px; }

  /* The keys and the panel are in the plastic of the case. */
  .controls {
    display: flex;
    flex-direction: column;
    gap: 8px;
    min-height: 0;
    padding: 8px;
    background: linear-gradient(#d3c9b3, #bfb49b);
    touch-action: manipulation;
  }
  .keys, .buttons { display: grid; gap: 8px; flex: none; }
  .keys { grid-template-columns: repeat(4, 1fr); }
  .buttons { grid-template-columns: repeat(auto-fit, minmax(68px, 1fr)); }
  button, input, textarea { font: inherit; color: inherit; min-height: 44px; }
  button { cursor: pointer; -webkit-user-select: none; user-select: none; }
  .key {
    padding: 2px 4px;
    border: 1px solid #6b6250;
    border-bottom-width: 4px;
    border-radius: 6px;
    background: linear-gradient(#efe8d6, #d8cfb8);
    font-weight: bold;
    line-height: 1.1;
  }
  .keys .key { min-height: 54px; }
  .key:active { background: #c4baa2; border-bottom-width: 1px; }

  .panel { display: flex; flex-direction: column; gap: 8px; flex: 1 1 auto; min-height: 0; max-height: 60vh; }
  h2 { margin: 0; font: inherit; font-weight: bold; overflow-wrap: anywhere; }
  .parts { display: flex; flex-direction: column; gap: 6px; flex: 1 1 auto; min-height: 0; overflow: auto; }
  .text { white-space: pre-line; overflow-wrap: anywhere; }
  .text:empty, .list:empty { display: none; }
  label { display: grid; grid-template-columns: 4.5em 1fr; align-items: center; gap: 8px; }
  label:has(textarea) { flex: 1 0 9em; grid-template: auto 1fr / 1fr; align-items: stretch; gap: 2px; }
  /* A phone zooms the page to a field whose letters are smaller than these. */
  input, textarea { flex: 1; min-width: 0; padding: 4px 8px; border: 0; border-radius: 4px; font-size: 16px; }
  input, textarea, .list { background: #101010; color: #e8e8e8; }
  .list { flex: 1 1 auto; min-height: 110px; overflow: auto; overscroll-behavior: contain; border-radius: 4px; }
  /* A list that can scroll further glows at that end. The patches that scroll with it cover the glow at its limits. */
  .list {
    background:
      linear-gradient(#101010 50%, #0000) top / 100% 40px no-repeat local,
      linear-gradient(#0000, #101010 50%) bottom / 100% 40px no-repeat local,
      linear-gradient(#55ffff90, #0000) top / 100% 16px no-repeat,
      linear-gradient(#0000, #55ffff90) bottom / 100% 16px no-repeat,
      #101010;
  }
  .list button {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    width: 100%;
    padding: 2px 10px;
    border: 0;
    border-bottom: 1px solid #2a2a2a;
    background: none;
    text-align: left;
    overflow-wrap: break-word;
  }
  .list span:first-child { flex: none; max-width: 100%; }
  .list span:first-child:has(+ span:not(:empty)) { max-width: 62%; }
  .list span + span { min-width: 0; color: #55ffff; font-size: 13px; text-align: right; }
  .list button:disabled { min-height: 28px; color: #ffff55; }
  .list .dimmed { color: #909090; }
  .list [aria-current="true"], .tabs [aria-current="true"] { background: #0000aa; color: #fff; }
  .tabs { display: grid; grid-template-columns: repeat(4, 1fr); gap: 2px; }
  .tabs:has(> :nth-child(9)) { grid-template-columns: repeat(5, minmax(0, 1fr)); font-size: 11px; }
  .tabs button { padding: 0; border: 0; border-radius: 4px; }
  .tabs [aria-current="false"] { background: #efe8d6; }

  /* With a mouse the controls are there only for a screen reader, or for whoever tabs to them. */
  .speech, .frame:not(.has-keypad) .controls:not(:focus-within) {
    position: absolute;
    width: 1px;
    height: 1px;
    padding: 0;
    overflow: hidden;
    clip-path: inset(50%);
  }
  .frame:not(.has-keypad) .controls { position: absolute; inset: auto 0 0; max-height: 100%; }

  /* A monitor that has the whole screen puts its keys wherever that leaves the tube the most room. */
  :host(:is([page], :fullscreen)) .panel { max-height: none; }
  /* The room that is kept for a panel has the vents of the case until it is needed. */
  :host(:is([page], :fullscreen)) .has-keypad .controls:has(.panel[hidden])::after {
    content: "";
    flex: 0 1 96px;
    margin: auto 15%;
    background: repeating-linear-gradient(#0000 0 11px, #7d745f 11px 15px, #e4dcc8 15px 16px);
  }
  /* The height that a page gives a monitor is for the tube, and the keys need room of their own. */
  @media (max-width: 600px), (pointer: coarse) { :host(:not([page], :fullscreen)) { height: auto !important; } }
  @media (max-height: 500px) and (orientation: landscape) {
    :host(:not([page], :fullscreen)) .has-keypad { flex-direction: row; height: 92vh; }
    :host(:not([page], :fullscreen)) .has-keypad canvas { flex: 1 1 0; height: 100%; aspect-ratio: auto; }
    :host(:not([page], :fullscreen)) .has-keypad .controls { flex: none; width: min(290px, 45%); }
    .panel { max-height: none; }
  }
  @media (orientation: portrait) {
    :host(:is([page], :fullscreen)) .keys .key { min-height: max(54px, 9vh); }
    :host(:is([page], :fullscreen)) .has-keypad canvas { flex: none; max-height: 55%; }
    :host(:is([page], :fullscreen)) .has-keypad .controls { flex: 1 1 0; }
  }
  @media (orientation: landscape) {
    :host(:is([page], :fullscreen)) .has-keypad { flex-direction: row; }
    :host(:is([page], :fullscreen)) .has-keypad canvas { flex: 1 1 0; height: 100%; aspect-ratio: auto; }
    :host(:is([page], :fullscreen)) .has-keypad .controls { flex: none; width: min(310px, 45%); }
  }

  .prompt {
    position: absolute;
    inset: 12px 12px auto;
    margin: 0;
    padding: 12px;
    border-radius: 6px;
    background: #cfc4ac;
    overflow-wrap: anywhere;
  }
  .prompt p { margin: 0 0 8px; }
  .prompt .key { margin-right: 8px; padding: 0 16px; }
`);
