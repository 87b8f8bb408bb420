import { FUNCTIONS, binary, call, nodesOf, replaceAt } from './formula.js';
import type { Formula, FunctionName } from './formula.js';
import { fixed, fromTerms, isExactly, keyOf, type Constant, type Factor, type Term } from './terms.js';

const ONE = fixed(1);
const ODD: readonly FunctionName[] = ['sin', 'tanh', 'asin', 'atan'];
const EVEN: readonly FunctionName[] = ['cos', 'abs'];

/** Sums that cancel but for rounding are 0, so that x*y/y loses its y. */
function added(a: Constant, b: Constant): Constant {
  const value = a.value + b.value;
  return { value: Math.abs(value) < 1e-14 * Math.abs(a.value) ? 0 : value, free: a.free || b.free };
}

const multiplied = (a: Constant, b: Constant): Constant => ({
  value: a.value * b.value,
  free: a.free || b.free,
});
const constant = (scale: Constant): Term[] => (isExactly(scale, 0) ? [] : [{ scale, factors: [] }]);
const isConstant = (term: Term): boolean => term.factors.length === 0;
const byKey = (a: { key: string }, b: { key: string }): number =>
  a.key < b.key ? -1 : Number(a.key > b.key);
const isSum = (node: Formula): boolean => node.kind === 'binary' && '+-'.includes(node.operator);

function scaled(terms: readonly Term[], by: Constant): Term[] {
  return terms.map(({ scale, factors }) => ({ scale: multiplied(scale, by), factors }));
}

function alone(base: Formula, scale = ONE, exponent = ONE): Term {
  return { scale, factors: [{ base, key: keyOf(base), exponent }] };
}

/** Adds up like terms. The constant comes last. */
function collect(terms: readonly Term[]): Term[] {
  const like = new Map<string, Term>();
  for (const term of terms) {
    const key = term.factors.map(({ key, exponent }) => `${key}^${exponent.value}`).join() || '~';
    const earlier = like.get(key);
    like.set(key, earlier ? { scale: added(earlier.scale, term.scale), factors: term.factors } : term);
  }
  return [...like.keys()]
    .sort()
    .map((key) => like.get(key) as Term)
    .filter(({ scale }) => !isExactly(scale, 0));
}

function argumentOf({ base }: Factor, name: FunctionName): Formula | undefined {
  return base.kind === 'call' && base.name === name ? base.argument : undefined;
}

/**
 * Turns formulas into terms. The `loose` form is for fitting: every scale is free, unless another could
 * stand in for it.
 */
class Algebra {
  constructor(private readonly loose: boolean) {}

  formula(terms: readonly Term[]): Formula {
    return fromTerms(this.loose ? scaled(terms, { value: 1, free: true }) : terms);
  }

  terms(node: Formula): Term[] {
    if (node.kind === 'number') return constant(node);
    if (node.kind === 'variable') return [alone(node)];
    if (node.kind === 'call') return this.apply(node.name, this.terms(node.argument));
    const [left, right] = [this.terms(node.left), this.terms(node.right)];
    switch (node.operator) {
      case '+':
        return collect([...left, ...right]);
      case '-':
        return collect([...left, ...scaled(right, fixed(-1))]);
      case '*':
        return this.multiply(left, right);
      case '/':
        return this.multiply(left, this.raise(right, fixed(-1)));
      case '^':
        if (right.every(isConstant)) return this.raise(left, right[0]?.scale ?? fixed(0));
        return [alone(binary('^', fromTerms(left), this.formula(right)))];
    }
  }

  /** A sum as one term. */
  private bracket(terms: readonly Term[]): Term {
    if (terms.length <= 1) return terms[0] ?? { scale: fixed(0), factors: [] };
    if (!this.loose) return alone(fromTerms(terms));
    const pivot = terms.find(({ scale }) => !scale.free) ?? terms[0];
    const size = Math.abs(pivot.scale.value);
    const inner = terms.map((term) => ({
      ...term,
      scale: { value: term.scale.value / size, free: term !== pivot },
    }));
    return alone(fromTerms(inner), { value: size, free: true });
  }

  private multiply(left: readonly Term[], right: readonly Term[]): Term[] {
    const [a, b] = [this.bracket(left), this.bracket(right)];
    return this.product(multiplied(a.scale, b.scale), [...a.factors, ...b.factors]);
  }

  private product(scale: Constant, parts: readonly Factor[]): Term[] {
    if (isExactly(scale, 0)) return [];
    const growing = parts.filter((factor) => argumentOf(factor, 'exp'));
    if (growing.length > 1 || growing.some(({ exponent }) => !isExactly(exponent, 1))) {
      const rates = growing.flatMap((factor) =>
        scaled(this.terms(argumentOf(factor, 'exp') as Formula), factor.exponent),
      );
      const rest = { scale, factors: parts.filter((factor) => !growing.includes(factor)) };
      return this.multiply([rest], this.apply('exp', collect(rates)));
    }
    const merged: Factor[] = [];
    for (const factor of parts.toSorted(byKey)) {
      const twin = merged.at(-1)?.key === factor.key && merged.pop();
      merged.push(twin ? { ...factor, exponent: added(twin.exponent, factor.exponent) } : factor);
    }
    const factors = merged.filter(({ exponent }) => !isExactly(exponent, 0));
    const bare = factors.length === 1 && isSum(factors[0].base) && isExactly(factors[0].exponent, 1);
    const opens = this.loose || isExactly(scale, 1) || isExactly(scale, -1);
    return bare && opens ? scaled(this.terms(factors[0].base), scale) : [{ scale, factors }];
  }

  private raise(terms: readonly Term[], by: Constant): Term[] {
    const { scale, factors } = this.bracket(terms);
    const whole = !by.free && Number.isInteger(by.value);
    if (!whole && scale.value < 0) return [alone(this.formula(terms), ONE, by)];
    const raised = factors.flatMap((factor) => {
      const exponent = multiplied(factor.exponent, by);
      const even = !exponent.free && exponent.value % 2 === 0;
      const unsigned = argumentOf(factor, 'abs');
      if (unsigned && even) return alone(unsigned, ONE, exponent).factors;
      // The root of x^2 is not x.
      const losesSign = !even && factor.exponent.value % 2 === 0 && !unsigned;
      return losesSign ? alone(call('abs', factor.base), ONE, exponent).factors : { ...factor, exponent };
    });
    const free = scale.free || (by.free && scale.value !== 1);
    return this.product({ value: scale.value ** by.value, free }, raised);
  }

  private apply(name: FunctionName, terms: readonly Term[]): Term[] {
    if (name === 'neg') return scaled(terms, fixed(-1));
    if (name === 'sqrt') return this.raise(terms, fixed(0.5));
    const offset = terms.find(isConstant)?.scale ?? fixed(0);
    const varying = terms.filter((term) => !isConstant(term));
    if (varying.length === 0) return constant({ value: FUNCTIONS[name](offset.value), free: offset.free });
    if (varying[0].scale.value < 0 && (ODD.includes(name) || EVEN.includes(name))) {
      return scaled(this.apply(name, scaled(terms, fixed(-1))), fixed(ODD.includes(name) ? -1 : 1));
    }
    if (name === 'exp' && offset.free && Math.abs(offset.value) < 30) {
      return scaled(this.apply(name, varying), { value: Math.exp(offset.value), free: true });
    }
    if ((name === 'sin' || name === 'cos') && offset.free) return [this.wave(name, varying, offset.value)];
    const [{ scale, factors }] = terms;
    if (terms.length === 1 && name === 'abs' && !isExactly(scale, 1)) {
      return [alone(call(name, fromTerms([{ scale: ONE, factors }])), scale)];
    }
    const logged = factors.find((factor) => argumentOf(factor, 'log') && isExactly(factor.exponent, 1));
    if (terms.length === 1 && name === 'exp' && logged) {
      const exponent = fromTerms([{ scale, factors: factors.filter((factor) => factor !== logged) }]);
      return this.terms(binary('^', argumentOf(logged, 'log') as Formula, exponent));
    }
    return [alone(call(name, this.formula(terms)))];
  }

  /** A sine or cosine, whichever leaves the smaller phase. */
  private wave(name: 'sin' | 'cos', angle: readonly Term[], phase: number): Term {
    const quarters = Math.round(phase / (Math.PI / 2));
    const turn = (((quarters + Number(name === 'cos')) % 4) + 4) % 4;
    const rest = constant({ value: phase - (quarters * Math.PI) / 2, free: true });
    return alone(call(turn % 2 ? 'cos' : 'sin', this.formula([...angle, ...rest])), fixed(turn < 2 ? 1 : -1));
  }
}

const TIGHT = new Algebra(false);
const LOOSE = new Algebra(true);

/** The same function, with numbers folded and like terms and factors gathered. */
export function simplify(formula: Formula): Formula {
  return fromTerms(TIGHT.terms(formula));
}

/** The same function, with a free scale on every term and a free offset. Whole exponents stay as they are. */
export function loosen(formula: Formula): Formula {
  return LOOSE.formula(collect([...LOOSE.terms(formula), { scale: { value: 0, free: true }, factors: [] }]));
}

/** The same function with a scale moved into or out of one sum: 2*x + 6 is also 2*(x + 3) and 6*(x/3 + 1). */
export function rescalings(formula: Formula): Formula[] {
  const nodes = nodesOf(formula);
  const parents = new Map<Formula, Formula>();
  for (const node of nodes) if (node.kind === 'binary') parents.set(node.left, node).set(node.right, node);
  const variants = nodes.flatMap((node, place) => {
    const parent = parents.get(node);
    const terms =
      node.kind === 'binary' && !(parent && isSum(parent) && isSum(node)) ? TIGHT.terms(node) : [];
    const changed = terms.length === 1 ? pushedIn(terms[0]) : pulledOut(terms);
    return changed.map((term) => replaceAt(formula, place, fromTerms([term])));
  });
  return variants.map(simplify);
}

function pulledOut(terms: readonly Term[]): Term[] {
  return terms.flatMap((pivot) => {
    const size = { ...pivot.scale, value: Math.abs(pivot.scale.value) };
    if (isExactly(size, 1)) return [];
    const inner = scaled(terms, { ...size, value: 1 / size.value });
    const unit = { ...pivot, scale: fixed(Math.sign(pivot.scale.value)) };
    return alone(fromTerms(inner.with(terms.indexOf(pivot), unit)), size);
  });
}

function pushedIn({ scale, factors }: Term): Term[] {
  if (!scale.free && Math.abs(scale.value) === 1) return [];
  return factors.flatMap((factor, index) => {
    if (!isSum(factor.base)) return [];
    const share = { free: scale.free, value: Math.abs(scale.value) ** (1 / factor.exponent.value) };
    const base = fromTerms(scaled(TIGHT.terms(factor.base), share));
    return { scale: fixed(Math.sign(scale.value)), factors: factors.with(index, { ...factor, base }) };
  });
}
