import type { Formula, FunctionName } from './formula.js';

/** How tightly a piece of printed text binds. */
const [SUM, PRODUCT, POWER, ATOM] = [0, 1, 2, 3];
type Piece = readonly [text: string, binds: number];
/** Gives a piece's text, bracketed if it binds less tightly than asked. */
type Wrap = (piece: Piece, binds: number) => string;

interface Notation {
  readonly pi: string;
  readonly brackets: readonly [string, string];
  number(text: string): Piece;
  name(name: string): string;
  call(name: FunctionName, argument: string): Piece;
  times(left: string, right: string): string;
  over(left: Piece, right: Piece, wrap: Wrap): Piece;
  power(base: string, exponent: Piece, wrap: Wrap): string;
}

const WORD = /^[\p{L}_][\p{L}\d_]*$/u;

const TEXT: Notation = {
  pi: 'pi',
  brackets: ['(', ')'],
  number: (text) => [text, ATOM],
  name: (name) => (WORD.test(name) && name !== 'this' ? name : JSON.stringify(name)),
  call: (name, argument) => [`${name}(${argument})`, ATOM],
  times: (left, right) => `${left}*${right}`,
  over: (left, right, wrap) => [`${wrap(left, PRODUCT)}/${wrap(right, POWER)}`, PRODUCT],
  power: (base, exponent, wrap) => `${base}^${wrap(exponent, ATOM)}`,
};

const PYTHON_RESERVED = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from
   global if import in is lambda nonlocal not np or pass raise return try while with yield`.split(/\s+/),
);

const PYTHON: Notation = {
  ...TEXT,
  pi: 'np.pi',
  name: (name) => name,
  call: (name, argument) => [`np.${name.replace(/^a(?=sin|cos|tan)/, 'arc')}(${argument})`, ATOM],
  power: (base, exponent, wrap) => `${base}**${wrap(exponent, ATOM)}`,
};

const LATEX_FUNCTIONS: Partial<Record<FunctionName, string>> = {
  log: 'ln',
  log10: 'log_{10}',
  log2: 'log_{2}',
  asin: 'arcsin',
  acos: 'arccos',
  atan: 'arctan',
};
const LATEX_SYMBOLS: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
};
const GREEK =
  /^(alpha|beta|gamma|delta|epsilon|eta|theta|kappa|lambda|mu|nu|rho|sigma|tau|phi|chi|psi|omega)$/;

const LATEX: Notation = {
  pi: '\\pi',
  brackets: ['\\left(', '\\right)'],
  number(text) {
    const [digits, exponent] = text.split('e');
    return exponent ? [`${digits} \\times 10^{${Number(exponent)}}`, PRODUCT] : [text, ATOM];
  },
  name(name) {
    if (/^[a-z]$/i.test(name)) return name;
    if (GREEK.test(name)) return `\\${name}`;
    return `\\text{${name.replace(/[\\^~#$%&_{}]/g, (symbol) => LATEX_SYMBOLS[symbol] ?? `\\${symbol}`)}}`;
  },
  call(name, argument) {
    if (name === 'sqrt') return [`\\sqrt{${argument}}`, ATOM];
    if (name === 'abs') return [`\\left|${argument}\\right|`, ATOM];
    return [`\\${LATEX_FUNCTIONS[name] ?? name}\\left(${argument}\\right)`, POWER];
  },
  times: (left, right) => `${left} ${/^\d/.test(right) ? '\\cdot' : '\\,'} ${right}`,
  over: ([left], [right]) => [`\\frac{${left}}{${right}}`, POWER],
  power: (base, [exponent]) => `${base}^{${exponent}}`,
};

function print(formula: Formula, names: readonly string[], notation: Notation, digits?: number): string {
  const wrap: Wrap = ([text, binds], least) => (binds < least ? notation.brackets.join(text) : text);
  /** A right operand also needs brackets when it starts with a sign. */
  const after: Wrap = (piece, least) => wrap(piece, piece[0].startsWith('-') ? ATOM : least);
  const negated = (piece: Piece): Piece => [`-${after(piece, PRODUCT)}`, PRODUCT];
  const piIsFree = !names.some((name) => name.toLowerCase() === 'pi');

  function unsigned(value: number): Piece {
    if (value === Math.PI && piIsFree) return [notation.pi, ATOM];
    const size = digits === undefined ? value : Number(value.toPrecision(digits));
    return notation.number(size !== 0 && (size < 1e-4 || size >= 1e9) ? size.toExponential() : String(size));
  }

  function piece(node: Formula): Piece {
    if (node.kind === 'number') return node.value < 0 ? negated(unsigned(-node.value)) : unsigned(node.value);
    if (node.kind === 'variable') return [notation.name(names[node.index]), ATOM];
    if (node.kind === 'call') {
      const argument = piece(node.argument);
      return node.name === 'neg' ? negated(argument) : notation.call(node.name, argument[0]);
    }
    const [left, right] = [piece(node.left), piece(node.right)];
    switch (node.operator) {
      case '+':
        return [`${left[0]} + ${after(right, SUM)}`, SUM];
      case '-':
        return [`${left[0]} - ${after(right, PRODUCT)}`, SUM];
      case '*':
        return [notation.times(wrap(left, PRODUCT), after(right, PRODUCT)), PRODUCT];
      case '/':
        return notation.over(left, right, wrap);
      case '^':
        return [notation.power(wrap(left, ATOM), right, wrap), POWER];
    }
  }

  return piece(formula)[0];
}

/** Text that `parseFormula` reads back. Numbers keep every digit unless `digits` says otherwise. */
export function toText(formula: Formula, names: readonly string[], digits?: number): string {
  return print(formula, names, TEXT, digits);
}

/** A NumPy expression. Names that Python would not accept are respelled, and stay distinct. */
export function toPython(formula: Formula, names: readonly string[], digits?: number): string {
  const taken = new Set(PYTHON_RESERVED);
  const identifiers = names.map((name) => {
    let identifier = name.replace(/[^\p{L}\d_]+/gu, '_').replace(/^(?=\d|$)/, 'x');
    while (taken.has(identifier)) identifier += '_';
    taken.add(identifier);
    return identifier;
  });
  return print(formula, identifiers, PYTHON, digits);
}

export function toLatex(formula: Formula, names: readonly string[], digits?: number): string {
  return print(formula, names, LATEX, digits);
}
