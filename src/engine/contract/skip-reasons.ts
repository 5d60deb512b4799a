// Apart from the schemas, so that the web console can bundle it without zod.

/** The `reason` of a pod that `podSelector` leaves alone. */
export const OUTSIDE_SELECTOR = 'outside the pod selector';
