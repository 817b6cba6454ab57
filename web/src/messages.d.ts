// What the page and its workers send each other. The Rust side of each type is in src/browser.

export type MouseAction =
  "move" | `${"press" | "release"}${"Left" | "Middle" | "Right"}` | `wheel${"Up" | "Down" | "Left" | "Right"}`;

export type FingerPhase = "down" | "move" | "up" | "cancel";

export type OutlineInput =
  | { key: number }
  | { button: number }
  | { row: { part: number; row: number } }
  | { text: { part: number; text: string } };

export type Input =
  | { type: "resized"; width: number; height: number }
  | { type: "visible"; isVisible: boolean }
  | { type: "fullScreen"; isOn: boolean }
  | { type: "key"; name: string; repeats: number }
  | { type: "mouse"; action: MouseAction; x: number; y: number; shift: boolean; ctrl: boolean; takesFocus: boolean }
  | { type: "mouseGone" }
  | { type: "finger"; id: number; phase: FingerPhase; x: number; y: number; tolerance: number }
  | { type: "outline"; input: OutlineInput }
  | { type: "filesChosen"; names: string[] }
  | { type: "link"; text: string }
  | { type: "notice"; text: string }
  | { type: "report" }
  | { type: "jobProgress"; request: number; generations: number }
  | { type: "jobDone"; request: number; reply: Uint8Array }
  | { type: "jobFailed"; request: number; cause: string }
  | { type: "frameRecorded" }
  | { type: "recordingSaved"; name: string }
  | { type: "recordingFailed"; cause: string };

export type Send = (input: Input) => void;

export type Output =
  | { type: "shortcuts"; names: string[] }
  | ({ type: "state" } & PageState)
  | { type: "fullScreen"; isOn: boolean }
  | { type: "chooseFiles" }
  | ({ type: "download" } & Download)
  | { type: "startJob"; request: number; job: Uint8Array; readsClipboard: boolean; storageUse: StorageUse }
  | { type: "cancelJob"; request: number }
  | { type: "record"; step: Uint8Array; isLast: boolean }
  | { type: "report"; json: string };

export interface PageState {
  title: string;
  hidesPointer: boolean;
  outline: Outline;
  outlineInputsHandled: number;
}

export interface Outline {
  message: string | null;
  keys: string[];
  panel: Panel | null;
}

export interface Panel {
  title: string;
  isModal: boolean;
  parts: PanelPart[];
  buttons: string[];
}

export type PanelPart =
  | { type: "text"; text: string }
  | { type: "field" | "textArea"; label: string; text: string }
  | { type: "list" | "tabs"; rows: PanelRow[] };

export interface PanelRow {
  text: string;
  detail: string;
  isHeading: boolean;
  isSelected: boolean;
  isDimmed: boolean;
}

export interface Download {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export type StartSource =
  | { type: "link"; fragment: string }
  | { type: "element"; attributes: string; pattern: { name: string; bytes: Uint8Array } | null };

export interface Start {
  source: StartSource;
  site: string;
  width: number;
  height: number;
  isTouchScreen: boolean;
  prefersReducedMotion: boolean;
  unixMilliseconds: number;
  random: number;
}

export interface StoredFile {
  path: string;
  modified: number;
  content: Blob | Uint8Array;
}

export type Change = { type: "write"; path: string; bytes: Uint8Array<ArrayBuffer> } | { type: "remove"; path: string };

export type StorageUse = "none" | "optional" | "required";

export interface JobOrder {
  job: Uint8Array;
  clipboard: { Ok: string } | { Err: string } | null;
  visit: { unixSeconds: number; random: number };
  random: number;
}

export interface JobResult {
  reply: Uint8Array;
  changes: Change[];
  clipboard: string | null;
  download: Download | null;
}

/** The first message to every worker is the compiled module. These follow it. */
export type ToWorker =
  | { type: "start"; start: Start; canvas: OffscreenCanvas }
  | { type: "input"; input: Input }
  | { type: "job"; order: JobOrder; storageUse: StorageUse; chosenFiles: StoredFile[] }
  | { type: "record"; step: Uint8Array };

export type FromWorker =
  | { type: "outputs"; outputs: Output[] }
  | { type: "progress"; generations: number }
  | { type: "jobDone"; result: JobResult; memoryBytes: number }
  | { type: "recorded"; download: Download | null }
  | { type: "failed"; cause: string };
