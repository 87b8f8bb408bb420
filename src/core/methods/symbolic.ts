import { counted, formatNumber } from '../format.js';
import { evaluate } from '../formula/evaluate.js';
import { toText } from '../formula/print.js';
import { JUDGE_ROWS, searchFormulas } from '../formula/search/search.js';
import { standardErrors } from '../formula/search/uncertainty.js';
import { defineMethod } from './method.js';
import { withBand } from './shared/band.js';

export const symbolic = defineMethod({
  name: 'symbolic',
  summary: 'Searches for the formula that describes the rows in the fewest bits.',
  tags: ['multivariate', 'interval', 'ignores-row-order'],
  slow: true,
  parameters: {
    effort: { type: 'number', min: 0.05, max: 20, default: 1, summary: 'Scales how long it may search.' },
  },
  fit(sample, { effort }, { names, progress }) {
    const { fits, adequate, rows } = searchFormulas(sample, {
      effort,
      onProgress: (share) => progress?.(share),
    });
    const [{ formula, error, spreads }] = fits;
    const errorsAt = standardErrors(formula, rows);
    const notes = [`Formula: ${toText(formula, names, 6)}, with a typical error of ${formatNumber(error)}.`];
    if (!adequate)
      notes.push('Approximate: no simple formula explains the rows, so trust this one only among them.');
    if (sample.points.count > JUDGE_ROWS) {
      notes.push(
        `Approximate: fitted on ${counted(JUDGE_ROWS, 'row')} spread over ${counted(sample.points.count, 'row')}.`,
      );
    }
    return {
      notes,
      predict: (points, level) =>
        withBand(evaluate(formula, points), errorsAt(points), level, rows.points.count - spreads.length),
    };
  },
});
