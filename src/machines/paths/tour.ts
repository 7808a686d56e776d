/** One numbered step of a path: what a tester does, and what they should then find. */
export interface Step<Move = unknown, Result = unknown> {
  action: string;
  expected: string;
  /** The same two, for a program that plays the path. */
  move: Move;
  result: Result;
  /** The event alone, where the move is an arrow of a chart. */
  event?: string;
}

export type Path<Move = unknown, Result = unknown> = Step<Move, Result>[];

export interface Edge<Move> {
  move: Move;
  to: string;
  /** What taking it would show. A set of paths is complete when it has shown everything. */
  goals: string[];
}

/** Walks from the start to the nearest thing not yet shown, and on from there, until nothing is left. */
export function tour<Move>(graph: Map<string, Edge<Move>[]>, start: string, longest = 12): Move[][] {
  const left = new Set([...graph.values()].flat().flatMap(({ goals }) => goals));

  function nearest(from: string) {
    const ways = new Map<string, Edge<Move>[]>([[from, []]]);
    for (const [state, way] of ways) {
      const edges = graph.get(state) ?? [];
      const useful = edges.filter(({ goals }) => goals.some((goal) => left.has(goal)));
      // Staying put first spares a second visit.
      const edge = useful.find(({ to }) => to === state) ?? useful[0];
      if (edge) return [...way, edge];
      for (const next of edges) if (!ways.has(next.to)) ways.set(next.to, [...way, next]);
    }
    return undefined;
  }

  const paths: Move[][] = [];
  for (let way = nearest(start); way; way = nearest(start)) {
    const path: Edge<Move>[] = [];
    do {
      path.push(...way);
      for (const goal of way.flatMap(({ goals }) => goals)) left.delete(goal);
      way = nearest(path.at(-1)?.to ?? start);
    } while (way && path.length + way.length <= longest);
    paths.push(path.map(({ move }) => move));
  }
  return paths;
}
