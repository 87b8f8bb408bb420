/** One table in every shape of JSON: x is 1.5, 2.5, 3, and y is 10, 20.25 and blank. */
export const JSON_SHAPES = [
  ['records', '[{"x":1.5,"y":10},{"x":2.5,"y":20.25},{"x":3,"y":null}]'],
  [
    'indented records, one short of a key',
    JSON.stringify([{ x: 1.5, y: 10 }, { x: 2.5, y: 20.25 }, { x: 3 }], null, 2),
  ],
  ['numbers in quotes', '[{"x":"1.5","y":"10"},{"x":"2.5","y":"20.25"},{"x":"3","y":"?"}]'],
  [
    "Python's NaN, a BOM and comments",
    '\uFEFF// runs\n[{"x":1.5,"y":10},{"x":2.5,"y":20.25},{"x":3,"y":NaN},]',
  ],
  ['wrapped records', '{"meta":{"n":3},"runs":[{"x":1.5,"y":10},{"x":2.5,"y":20.25},{"x":3}]}'],
  ['columns', '{"x":[1.5,2.5,3],"y":[10,20.25,null]}'],
  ['columns, one short', '{"x":[1.5,2.5,3],"y":[10,20.25]}'],
  ['arrays', '[["x","y"],[1.5,10],[2.5,20.25],[3]]'],
  ["pandas' split", '{"columns":["x","y"],"index":[0,1,2],"data":[[1.5,10],[2.5,20.25],[3,null]]}'],
  ["pandas' columns", '{"x":{"0":1.5,"1":2.5,"2":3},"y":{"0":10,"1":20.25,"2":null}}'],
  ["pandas' index", '{"0":{"x":1.5,"y":10},"1":{"x":2.5,"y":20.25},"2":{"x":3,"y":null}}'],
  ['lines', '{"x":1.5,"y":10}\r\n\r\n{"x":2.5,"y":20.25}\r\n{"x":3}\r\n'],
  ['lines of arrays', '["x","y"]\n[1.5,10]\n[2.5,20.25]\n[3,null]\n'],
];
