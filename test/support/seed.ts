import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.SUREFOOT_SEED ?? 1) });
