/** A fault has a status of its own, so that a CI job never takes it for a tripped gate. */
export const EXIT = { gateTripped: 1, badInput: 2, fault: 3 } as const;
