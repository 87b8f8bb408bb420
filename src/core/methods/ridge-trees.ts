import { planeAndTrees } from './auto/table/learners.js';
import { together } from './auto/table/members.js';
import { tableModel } from './auto/table/model.js';
import { defineMethod } from './method.js';

export const ridgeTrees = defineMethod({
  name: 'ridge-trees',
  summary: 'A ridge regression, which carries the trend on, plus extra trees on what it leaves.',
  tags: ['multivariate', 'interval'],
  parameters: {},
  fit: (sample, _, context) =>
    tableModel(sample, [together([{ name: 'ridge plus trees', prior: 1, fit: planeAndTrees }])], context),
});
