export interface Pairing {
  applicationId: string;
  expertId: string;
  /** `Fixed` has been worked on, so it stays with its expert. */
  kind: 'Movable' | 'Fixed' | 'Conflict';
}

/**
 * Gives each application `wanted` of the experts, as far as conflicts allow, and evens out their loads by moving what
 * nobody has worked on. A pairing that stays is returned as the same object.
 */
export function spread(applicationIds: string[], expertIds: string[], given: Pairing[], wanted: number): Pairing[] {
  const panels = new Map(applicationIds.map((id): [string, Pairing[]] => [id, []]));
  const loads = new Map(expertIds.map((id) => [id, 0]));
  const loadOf = (id: string): number => loads.get(id) ?? 0;
  function count({ expertId, kind }: Pairing, by: number): void {
    if (kind !== 'Conflict' && loads.has(expertId)) loads.set(expertId, loadOf(expertId) + by);
  }
  function seat(panel: Pairing[], pairing: Pairing): void {
    panel.push(pairing);
    count(pairing, 1);
  }
  function unseat(panel: Pairing[], pairing: Pairing): void {
    panel.splice(panel.indexOf(pairing), 1);
    count(pairing, -1);
  }
  const freestFor = (panel: Pairing[]): string | undefined =>
    expertIds
      .filter((id) => !panel.some(({ expertId }) => expertId === id))
      .toSorted((a, b) => loadOf(a) - loadOf(b))[0];
  const busiestOn = (panel: Pairing[]): Pairing | undefined =>
    panel.filter(({ kind }) => kind === 'Movable').toSorted((a, b) => loadOf(b.expertId) - loadOf(a.expertId))[0];
  const sizeOf = (panel: Pairing[]): number => panel.filter(({ kind }) => kind !== 'Conflict').length;

  for (const pairing of given) {
    const panel = panels.get(pairing.applicationId);
    if (panel && (pairing.kind !== 'Movable' || loads.has(pairing.expertId))) seat(panel, pairing);
  }
  for (const [applicationId, panel] of panels) {
    for (let extra; sizeOf(panel) > wanted && (extra = busiestOn(panel));) unseat(panel, extra);
    for (let expertId; sizeOf(panel) < wanted && (expertId = freestFor(panel));)
      seat(panel, { applicationId, expertId, kind: 'Movable' });
  }
  // Each move lowers the sum of the loads' squares, so this ends.
  for (let hasMoved = true; hasMoved;) {
    hasMoved = false;
    for (const [applicationId, panel] of panels) {
      const [from, expertId] = [busiestOn(panel), freestFor(panel)];
      if (!from || !expertId || loadOf(from.expertId) - loadOf(expertId) < 2) continue;
      unseat(panel, from);
      seat(panel, { applicationId, expertId, kind: 'Movable' });
      hasMoved = true;
    }
  }
  return [...panels.values()].flat();
}
