import { Classifier } from '../analysis/verdicts/classifier.js';
import type { Settings } from '../protocol/settings.js';
import type { StudyFiles } from '../workspace/open.js';
import type { Engines } from './engines.js';
import { Forecaster } from './forecaster.js';
import { readStudy, type Found, type Surroundings } from './reading.js';
import { Snapshot } from './snapshot.js';

/** Lets a burst of queued edits arrive, so that only the last is read. */
const BURST_MS = 2;

export interface SessionHost extends Surroundings {
  readonly engines: Engines;
  settingsFor(name: string): Promise<Settings>;
  /** Called with each new snapshot. */
  onSnapshot(session: Session, snapshot: Snapshot): void;
  onFault(error: Error): void;
}

/** Follows one file through its edits, and those of the files that its study rests on. */
export class Session {
  /** Whether the user has asked about the file, which is then a study whatever it looks like. */
  asked = false;
  /** The set-up of a document that has no path, and so no place in polate.json. */
  choices?: StudyFiles;
  /** Every file that the study was read from, or would be if it existed. */
  dependencies: ReadonlySet<string>;
  /** The last reading that found a study, whose target holds across edits. */
  previous?: Found;
  /** The methods chosen in the Explorer. */
  methods?: readonly string[];

  private readonly classifier: Classifier;
  private readonly forecaster: Forecaster;
  private loading?: Promise<Snapshot>;
  private latest?: Snapshot;
  private timer?: NodeJS.Timeout;
  private version = 0;
  private disposed = false;

  constructor(
    readonly name: string,
    private readonly host: SessionHost,
  ) {
    this.dependencies = new Set([name]);
    this.classifier = new Classifier(host.engines.verdicts);
    this.forecaster = new Forecaster(host.engines, host.onFault);
  }

  get isOpen(): boolean {
    return !!this.host.files.document(this.name);
  }

  /** How many values its known rows hold. */
  get size(): number {
    return this.previous?.study.known.points.values.length ?? 0;
  }

  /** Reads the study again at once. */
  refresh(): void {
    this.invalidate();
    this.timer = setTimeout(() => this.current().catch(this.host.onFault), BURST_MS);
  }

  /** Has the file treated as a study, and takes up what was stopped or had failed. */
  ask(): void {
    const { reading, state } = this.latest ?? {};
    const silent = !this.asked && reading?.shows !== 'queries' && reading?.shows !== 'known';
    this.asked = true;
    if (silent || state === 'stopped' || (state === 'failed' && reading?.shows !== 'failure')) this.refresh();
  }

  /** Does work on the current version, and again if another replaces it meanwhile. */
  async use<T>(work: (snapshot: Snapshot) => T | Promise<T>): Promise<T> {
    for (;;) {
      const snapshot = await this.current();
      if (snapshot.outdated && !this.disposed) continue;
      try {
        const result = await work(snapshot);
        if (!snapshot.outdated || this.disposed) return result;
      } catch (error) {
        if (!snapshot.outdated || this.disposed) throw error;
      }
    }
  }

  /** Sets the methods that hovers list, in place of those in the settings. */
  compare(methods: readonly string[] | undefined): void {
    this.methods = methods;
    if (this.latest?.forecast) this.predict(this.latest);
  }

  stop(): void {
    this.latest?.stop();
    this.forecaster.stop();
  }

  dispose(): void {
    this.disposed = true;
    this.invalidate();
    this.forecaster.stop();
    this.classifier.dispose();
  }

  /** Drops what is known. The study is read again when it is next needed. */
  invalidate(): void {
    clearTimeout(this.timer);
    this.version++;
    this.loading = undefined;
    if (!this.latest) return;
    this.latest.outdated = true;
    this.latest.stop();
  }

  private current(): Promise<Snapshot> {
    return (this.loading ??= this.load());
  }

  private async load(): Promise<Snapshot> {
    const { version, host } = this;
    const settings = await host.settingsFor(this.name);
    const { reading, dependencies } = await readStudy(this, settings, host);
    const snapshot = new Snapshot(reading, settings, this.classifier);
    snapshot.outdated = version !== this.version || this.disposed;
    if (snapshot.outdated) return snapshot;

    snapshot.first = this.latest?.first ?? [];
    this.latest = snapshot;
    this.dependencies = dependencies;
    if ('study' in reading && reading.shows !== 'offer') this.previous = reading;
    host.onSnapshot(this, snapshot);
    if (reading.shows === 'queries' && this.isOpen) {
      // The snapshot keeps a failure, and shows it.
      snapshot.allVerdicts().catch(() => {});
      this.predict(snapshot);
    } else this.forecaster.stop();
    return snapshot;
  }

  private predict(snapshot: Snapshot): void {
    const { study, settings } = snapshot;
    if (
      settings.predictions &&
      study.target &&
      study.target.kind !== 'text' &&
      study.queries.rows.length > 0
    ) {
      this.forecaster.follow(snapshot, this.methods ?? settings.methods);
    } else this.forecaster.stop();
  }
}
