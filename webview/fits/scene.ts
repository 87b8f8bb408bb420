import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import { brief, formatValue, paddedRange, type Range } from '../charts/axes.js';
import { cloudMarks, queryDots, scattered } from '../charts/clouds.js';
import { band, dots, line, lineStyle, marks, type Series } from '../charts/marks.js';
import type { Scene } from '../charts/plot.js';
import { alpha, theme } from '../charts/theme.js';
import { hullOf, type Figure, type Fit } from './figure.js';

/** How far past the targets a curve may go and still widen the axis, in units of their extent. */
const REACH = { first: 2.5, others: 1, band: 0.6 };
/** Pixels, enough for the divergence chart's labels too. */
const Y_AXIS_WIDTH = 60;
/** Where queries that have no value on this slice stand, as a share of the plot's height. */
const RUG = 0.025;
/** A curve of more points may wiggle so much that a thick line would hide the data. */
const DENSE_CURVE = 1000;

/** Room for the data, and for the curves that stay near it. One that explodes leaves the chart instead. */
export function targetRange({ slice, fits }: Figure): Range {
  const [low, high] = paddedRange([...slice.targetExtent, ...(slice.through ? [] : slice.queries.truths)], 0);
  const span = high - low;
  const ends = fits.flatMap(({ curve, banded }, index) => {
    const [least, most] = paddedRange([low, high, ...curve.value], 0);
    const reach = span * (index === 0 ? REACH.first : REACH.others);
    const [bottom, top] = [
      least < low - reach ? low - span / 8 : least,
      most > high + reach ? high + span / 8 : most,
    ];
    if (!banded) return [bottom, top];
    const [lower, upper] = paddedRange([bottom, top, ...(curve.lower ?? []), ...(curve.upper ?? [])], 0);
    return [Math.max(lower, bottom - span * REACH.band), Math.min(upper, top + span * REACH.band)];
  });
  const [bottom, top] = paddedRange([low, high, ...ends], 0.07);
  return [bottom - (slice.through ? RUG * (top - bottom) : 0), top];
}

/** The curves that end off the chart, each with its farthest value. */
export function escapes({ fits, x, y }: Figure, [bottom, top]: Range): string | undefined {
  const beyond = (value: number | null): number =>
    value === null ? 0 : Math.max(value - top, bottom - value);
  const found = fits.flatMap(({ spec, curve }) => {
    const inView = curve.value.filter((_, at) => curve.x[at] >= x.range[0] && curve.x[at] <= x.range[1]);
    const farthest = inView.reduce((worst, value) => (beyond(value) > beyond(worst) ? value : worst), null);
    return farthest === null
      ? []
      : [
          `${spec} ${farthest > top ? 'rises' : 'falls'} to ${y.kind === 'date' ? formatValue(farthest, y) : brief(farthest)}`,
        ];
  });
  return found.length > 0 ? `Off the chart: ${found.join('; ')}.` : undefined;
}

/** Behind the data: the hull, and what the cut-off hides. */
export function backdrop(figure: Figure): AnnotationOptions[] {
  const { regimes, text } = theme();
  const box = {
    type: 'box',
    drawTime: 'beforeDatasetsDraw',
    adjustScaleRange: false,
    borderWidth: 0,
  } as const;
  const shade = alpha(regimes.interpolation, 0.07);
  const edge = { borderWidth: 1, borderColor: alpha(regimes.interpolation, 0.35) };
  const hull = hullOf(figure).map(([xMin, xMax]) => ({
    ...box,
    ...edge,
    xMin,
    xMax,
    yMin: -1e300,
    yMax: 1e300,
    backgroundColor: shade,
  }));
  if (figure.cutoff === undefined) return hull;
  return [
    ...hull,
    {
      type: 'line',
      scaleID: 'x',
      value: figure.cutoff,
      adjustScaleRange: false,
      borderColor: text,
      borderWidth: 1,
    },
  ];
}

function knownSeries({ slice, cutoff = Infinity, x, y }: Figure): Series[] {
  const { known: colour } = theme();
  const all = cloudMarks(slice.known, x, y);
  const seen = all.filter((mark) => mark.x <= cutoff);
  const hidden = dots(
    'hidden by the cut-off',
    all.filter((mark) => mark.x > cutoff),
  );
  const hollow = {
    ...hidden,
    backgroundColor: 'transparent',
    borderColor: alpha(colour, 0.7),
    borderWidth: 1,
  };
  // A few rows stand over the curves, and many behind them.
  if (!slice.near) return [{ ...dots('known rows', seen), order: seen.length > 150 ? 1 : -0.5 }, hollow];
  const near = cloudMarks(slice.near, x, y).filter((mark) => mark.x <= cutoff);
  return [
    { ...dots('known rows', seen), backgroundColor: alpha(colour, seen.length > 150 ? 0.2 : 0.35) },
    { ...hollow, borderColor: alpha(colour, 0.3) },
    { ...dots('nearest to the slice', near), pointRadius: 2.5 },
  ];
}

function fitSeries({ spec, style, curve, fan, banded, elsewhere }: Fit, { x }: Figure): Series[] {
  const { colour, dash } = lineStyle(style);
  const main = line(spec, marks(curve.x, curve.value), { colour: alpha(colour, elsewhere ? 0.3 : 1), dash });
  const members = (fan?.members ?? []).map(({ value }) => ({
    ...line('', marks(fan?.x ?? [], value), { colour: alpha(colour, 0.45), dash: [] }),
    borderWidth: 1,
  }));
  const { lower, upper } = curve;
  return [
    {
      ...main,
      borderWidth: curve.x.length > DENSE_CURVE ? 1.25 : 1.75,
      pointRadius: x.kind === 'category' ? 3 : 0,
      pointBackgroundColor: colour,
    },
    ...members,
    ...(banded && lower && upper && !elsewhere
      ? band(marks(curve.x, lower), marks(curve.x, upper), colour)
      : []),
  ];
}

/** Names each member of a fan where it leaves the view. */
function fanLabels({ fan, style }: Fit, across: Range, [bottom, top]: Range): AnnotationOptions[] {
  const { background, font } = theme();
  return (fan?.members ?? []).flatMap(({ label, value }) => {
    const inView = (y: number | null, at: number): boolean =>
      y !== null && y > bottom && y < top && (fan?.x[at] ?? 0) <= across[1];
    const at = value.findLastIndex(inView);
    if (!label || at < 0) return [];
    const yValue = value[at] as number;
    const position = { x: 'end', y: yValue > (bottom + top) / 2 ? 'start' : 'end' } as const;
    const look = {
      color: lineStyle(style).colour,
      backgroundColor: alpha(background, 0.8),
      font: { family: font, size: 10 },
      padding: 1,
    };
    return [
      {
        type: 'label',
        content: label,
        xValue: fan?.x[at],
        yValue,
        position,
        adjustScaleRange: false,
        ...look,
      },
    ];
  });
}

/** A query stands at its true target or on the first curve. One that is off the slice stands on the floor. */
function querySeries(figure: Figure, [bottom, top]: Range, select: (row: number) => void): Series[] {
  const { slice, fits, verdicts, x, y } = figure;
  const answers = fits.find(({ elsewhere }) => !elsewhere)?.curve.queries;
  const values = new Map(answers?.rows.map((row, at) => [row, answers.value[at]]));
  const placed = slice.queries.rows.flatMap((row, at) => {
    const verdict = verdicts.get(row);
    const onSlice = !slice.through || values.has(row);
    const truth = onSlice ? slice.queries.truths[at] : null;
    const value = truth ?? values.get(row) ?? null;
    const place = slice.queries.x[at];
    const describe = (): string =>
      [
        `${x.title} ${formatValue(place, x)}`,
        ...(value === null ? [] : [`${y.title} ${truth === null ? '≈ ' : ''}${formatValue(value, y)}`]),
      ].join('\n');
    const height = value ?? bottom + RUG * (top - bottom);
    return verdict
      ? [
          {
            verdict,
            x: value === null ? scattered(place, row, x) : place,
            y: height,
            minor: value === null,
            describe,
          },
        ]
      : [];
  });
  return queryDots(placed, figure.queryRow, select);
}

/** Sets the floor apart, so that the queries on it are not read as values. */
function floor({ slice }: Figure, [bottom, top]: Range): AnnotationOptions[] {
  if (!slice.through || slice.queries.rows.length < 2) return [];
  const { surface, grid, muted, font } = theme();
  const label = {
    display: true,
    content: 'other queries',
    position: { x: 'end', y: 'center' },
    padding: 3,
    color: muted,
    font: { family: font, size: 10, weight: 'normal' },
  } as const;
  const yMax = bottom + 2 * RUG * (top - bottom);
  return [
    {
      type: 'box',
      drawTime: 'beforeDatasetsDraw',
      adjustScaleRange: false,
      yMax,
      backgroundColor: surface,
      borderColor: grid,
      label,
    },
  ];
}

/** The main chart. `range` is that of its y axis. */
export function fitsScene(figure: Figure, range: Range, select: (row: number) => void): Scene {
  return {
    x: figure.x,
    y: { ...figure.y, range, width: Y_AXIS_WIDTH },
    series: [
      ...figure.fits.flatMap((fit) => fitSeries(fit, figure)),
      ...knownSeries(figure),
      ...querySeries(figure, range, select),
    ],
    annotations: [
      ...backdrop(figure),
      ...floor(figure, range),
      ...figure.fits.flatMap((fit) => fanLabels(fit, figure.x.range, range)),
    ],
  };
}
