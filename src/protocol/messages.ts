// What the extension and the server say to each other beyond standard LSP. Rows count from 1.
import type { StudyOptions } from '../analysis/study/study.js';
import type { Focus, FromPanel, ToPanel } from './panel.js';

export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Location {
  readonly uri: string;
  readonly range: { readonly start: Position; readonly end: Position };
}

/** A row in a list to pick from. */
export interface RowItem {
  readonly label: string;
  readonly description: string;
  readonly detail?: string;
  readonly location: Location;
}

export interface RowList {
  /** What the list shows, or why it is empty. */
  readonly title: string;
  readonly items: readonly RowItem[];
}

export interface ColumnChoice {
  readonly name: string;
  readonly role: 'target' | 'feature' | 'ignored';
  /** How many columns it stands for, which is more than one for an array. */
  readonly width: number;
  /** A few of its values, and why it is ignored. */
  readonly description: string;
  /** Whether its numbers are read as a category; absent where they could not be. */
  readonly categorical?: boolean;
}

/** What Set Up Study offers. */
export interface Choices {
  readonly columns: readonly ColumnChoice[];
  /** The columns of the queries that look like a model's output, the one in use first. */
  readonly outputs: readonly string[];
  /** The options as they stand. */
  readonly options: StudyOptions;
}

/** A change to a file's study. */
export interface StudyChange {
  /** The URI of the file of known rows. */
  readonly known?: string;
  readonly options: StudyOptions;
  /** Options to go back to inferring. */
  readonly cleared?: readonly (keyof StudyOptions)[];
}

/** The server's one `workspace/executeCommand`, which takes a file's URI and a `StudyChange`. */
export const CHANGE_STUDY = 'polate.changeStudy';

/** The `ResponseError` code of a reason written for the user. Any other code is a fault. */
export const REFUSED = -32803;

export interface Status {
  readonly uri: string;
  /** `none` is a file that is not a study, and `offered` one whose target is only a guess. */
  readonly state: 'none' | 'offered' | 'working' | 'ready' | 'stopped' | 'failed';
  readonly text: string;
  readonly detail: string;
}

type Ask = Extract<FromPanel, { type: 'ask' }>;
type Reveal = Extract<FromPanel, { type: 'reveal' }>;

/** Each request is about the file at a `uri`, which need not be open. */
interface Requests {
  /** Annotates a file that was silent, only offered, stopped or failed. */
  'polate/annotate'(params: object): null;
  /** The URI of the file of known rows, where the study has one. */
  'polate/known'(params: object): string | null;
  /** The columns as they would be understood after a change. */
  'polate/choices'(params: StudyChange): Choices;
  'polate/change'(params: StudyChange): null;
  'polate/rows'(params: { positions: readonly Position[] }): readonly { row: number; isQuery: boolean }[];
  'polate/locate'(params: Pick<Reveal, 'side' | 'row'>): Location;
  'polate/flagged'(params: { from: Position; backwards: boolean }): Location | null;
  'polate/leftOut'(params: object): RowList;
  'polate/suggest'(params: object): RowList;
  /** A point to start typing from, as `name=value` pairs. */
  'polate/samplePoint'(params: object): string;
  'polate/point'(params: { text: string }): { readonly title: string; readonly lines: readonly string[] };
  /** Has the client apply the edit, and says what was written. */
  'polate/fill'(params: object): string;
  'polate/export'(params: { kind: 'table' | 'report'; to: string }): null;
  'polate/ask'(params: Omit<Ask, 'type'>): unknown;
}

export type RequestName = keyof Requests;
export type RequestParams<Name extends RequestName> = Parameters<Requests[Name]>[0] & {
  readonly uri: string;
  readonly workDoneToken?: string;
};
export type RequestResult<Name extends RequestName> = ReturnType<Requests[Name]>;

export interface ToServer {
  /** The file that the Explorer shows, or `null` once it closes, and the methods chosen there. */
  'polate/explore': { readonly uri: string | null; readonly methods?: readonly string[] };
  'polate/stop': object;
  /** The next piece of a long document, ahead of the `didOpen` that holds the last. */
  'polate/text': { readonly uri: string; readonly text: string };
}

export interface ToClient {
  'polate/status': Status;
  /** News for the Explorer: an edit of its study, or progress with one of its questions. */
  'polate/panel': ToPanel;
  /** Asks to save a polate.json that was just edited, so that the command line sees the change too. */
  'polate/save': { readonly uri: string };
}

/** The extension's commands that lenses and quick fixes run, with their arguments. */
export interface ClientCommands {
  'polate.annotate': [uri: string];
  'polate.hyperpolate': [uri: string, focus: Focus];
  'polate.nextFlagged': [uri: string];
  'polate.openExplorer': [uri: string, focus: Focus];
  'polate.openFile': [uri: string];
  'polate.setUpStudy': [uri: string];
  'polate.showLeftOut': [uri: string];
  'polate.stop': [];
}
