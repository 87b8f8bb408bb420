import fc from 'fast-check';

// Property tests repeat exactly; `SEED=n npx vitest run` tries other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
