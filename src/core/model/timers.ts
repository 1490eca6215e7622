/**
 * A timer counts as an input's doing, as the pause of a search field does, where it is due this soon after the input or after a reply
 * that the input asked for. The Qt probe has the same figure.
 */
export const HORIZON_MS = 400;
