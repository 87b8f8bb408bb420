// A model of several features. Each query is answered by the backtests that left the data the same way.
import { max, range, sum } from 'd3-array';
import { counted } from '../../../format.js';
import { pointAt } from '../../../points.js';
import type { FitContext, Model, Sample } from '../../method.js';
import { lengthWriter } from '../../shared/units.js';
import { audit, meanCoverage } from '../audit.js';
import { blend, type Blend, type Case } from '../blend.js';
import { localSize } from '../local-size.js';
import { describeAudit, describeSeason, describeWeights } from '../words.js';
import { toPrediction, type Answer } from '../zone.js';
import { gaugeOf, type Bearing } from './gauge.js';
import { allLearners, type Learner } from './members.js';
import { MAX_FEATURES } from './screen.js';
import { findClock } from './seasons.js';
import { runBacktests, type TableTrial } from './trials.js';

const ERROR_GROWTH = 0.5;
const SHARPNESS = 0.08;
/** How much a backtest counts for a query that left the data by the column's other end, or another way. */
const OTHER_END = 0.3;
const OTHER_WAY = 0.1;
/** How much the backtests of ends count within range, and those of random rows out of it. */
const OUT_OF_PLACE = 0.03;
/** Standard deviations out of range over which one set of backtests gives way to the other. */
const HANDOVER = 0.1;
const NEIGHBOUR_SHARE = 0.15;
const MIN_NEIGHBOURS = 30;

const UNTESTED = 'The interval is untested this far out: no backtest was as far from its known rows.';

export function tableModel(sample: Sample, learners: readonly Learner[], context: FitContext): Model {
  const gauge = gaugeOf(sample);
  const backtests = runBacktests(sample, learners, gauge, context.progress);
  const members = learners.flatMap((learner) => learner.members);
  const beliefs = { priors: members.map(({ prior }) => prior), growth: ERROR_GROWTH, sharpness: SHARPNESS };

  // Errors often grow with the value itself, as prices' do.
  const plain = blend(backtests.trials, beliefs);
  const neighbours = Math.max(NEIGHBOUR_SHARE * backtests.trials.length, MIN_NEIGHBOURS);
  const size = localSize(backtests.trials, (trial) => plain.estimate(trial).value, plain, neighbours);
  const sized = <T extends Case>(at: T): T => ({ ...at, unit: at.unit * size(plain.estimate(at).value) });
  const trials = backtests.trials.map(sized);

  const blendBy = (relevance: (trial: TableTrial) => number): Blend =>
    blend(
      trials.map((trial) => ({ ...trial, weight: trial.weight * relevance(trial) })),
      beliefs,
    );
  const within = blendBy(({ dim }) => (dim === undefined ? 1 : OUT_OF_PLACE));
  const outward = new Map<number, Blend>();
  const towards = ({ dim, side }: Bearing): Blend => {
    const key = side * (dim + 1);
    const relevance = (trial: TableTrial): number => {
      if (trial.dim === dim) return trial.side === side ? 1 : OTHER_END;
      return trial.dim === undefined ? OUT_OF_PLACE : OTHER_WAY;
    };
    const made = outward.get(key) ?? blendBy(relevance);
    outward.set(key, made);
    return made;
  };
  const bearingOf = gauge.bearings(sample.points);
  const reach = max(trials, ({ distance }) => distance) ?? 0;
  const answer = (at: Case, bearing: Bearing): Answer => {
    const share = Math.min(bearing.excess / HANDOVER, 1);
    const source = share > 0 ? towards(bearing) : within;
    const [inner, outer] = [within.estimate(at), source.estimate(at)];
    return {
      value: inner.value + share * (outer.value - inner.value),
      scale: outer.scale,
      source,
      remark: at.distance > reach ? UNTESTED : undefined,
    };
  };

  const kinds = [
    {
      where: 'Within the range of the data',
      how: 'rows at random',
      trials: trials.filter(({ dim }) => dim === undefined),
    },
    {
      where: 'Out of range',
      how: 'the ends of columns',
      trials: trials.filter(({ dim }) => dim !== undefined),
    },
  ]
    .filter(({ trials }) => trials.length > 0)
    .map((kind) => ({ ...kind, audit: audit(kind.trials, beliefs) }));
  const notes = kinds.flatMap(({ where, how, trials, audit }) => {
    const weights = blend(trials, beliefs).weights(sum(trials, ({ distance }) => distance) / trials.length);
    return [
      ...(members.length > 1 ? [`${where}, the answer rests on ${describeWeights(members, weights)}.`] : []),
      `Backtests that hid ${how} ${describeAudit(audit)}.`,
    ];
  });
  const { count, dims } = sample.points;
  if (backtests.endRows < count) {
    notes.push(
      `Approximate: the backtests of ends used ${counted(backtests.endRows, 'row')} drawn at random, and the slower fits are sampled too.`,
    );
  }
  if (dims > MAX_FEATURES) {
    notes.push(
      `Approximate: it uses the ${MAX_FEATURES} of ${counted(dims, 'feature')} that are most correlated with the target.`,
    );
  }
  return {
    notes,
    bytes: backtests.bytes,
    coverage: (level) =>
      meanCoverage(
        kinds.map((kind) => kind.audit),
        level,
      ),
    predict(points, level) {
      const cases = backtests.casesAt(points);
      return toPrediction(points.count, (i) => answer(sized(cases[i]), bearingOf(pointAt(points, i))), level);
    },
  };
}

export function autoTable(sample: Sample, context: FitContext): Model {
  const { names, dates, period } = context;
  const dateDims = range(names.length).filter((dim) => dates?.includes(names[dim]));
  const clock = findClock(sample, dateDims, period);
  const model = tableModel(sample, allLearners(sample, clock), context);
  if (!clock) return model;
  const length = lengthWriter(context, clock.dim);
  const periods = clock.cycles.map(({ period }) => length(period));
  return {
    ...model,
    notes: [...model.notes, describeSeason(periods)],
  };
}
