import { Box, chakra } from '@chakra-ui/react';
import { Graph, layout } from '@dagrejs/dagre';
import { useEffect, useId, useMemo, useRef, type ReactNode } from 'react';
import type { Drawing } from '@/machines/paths/drawing';

const [TITLE_SIZE, NOTE_SIZE, LINE, PADDING] = [14, 12, 16, 10];
/** In Chinese characters. */
const NOTE_WIDTH = 15;
/** A chart shrinks this far to fit, and then scrolls. */
const LEAST_SCALE = 0.75;

type Point = { x: number; y: number };
type Placed = Point & { width: number; height: number };

const lengthOf = (text: string): number => text.replaceAll(/[ -~]/g, '').length * 0.4 + text.length * 0.6;
const widthOf = (lines: string[], size: number): number => Math.max(0, ...lines.map(lengthOf)) * size;

function wrapped(notes: string[]): string[] {
  const lines: string[] = [];
  for (const note of notes) {
    const last = lines.at(-1);
    if (last && lengthOf(last + note) < NOTE_WIDTH) lines.splice(-1, 1, `${last}、${note}`);
    else lines.push(note);
  }
  return lines;
}

/** Arrows between the same two boxes become one, with a line for each label. */
function laidOut({ boxes, arrows }: Drawing) {
  const graph = new Graph().setGraph({ nodesep: 16, edgesep: 8, ranksep: 44, marginx: 12, marginy: 16 });
  for (const { id, label, notes } of boxes) {
    const lines = wrapped(notes);
    const width = Math.max(72, widthOf([label], TITLE_SIZE), widthOf(lines, NOTE_SIZE)) + 2 * PADDING;
    graph.setNode(id, {
      id,
      label,
      lines,
      width,
      height: (lines.length + 1) * LINE + 2 * PADDING + (lines[0] ? 4 : 0),
    });
  }
  for (const { from, to } of arrows) {
    const lines = [...new Set(arrows.filter((one) => one.from === from && one.to === to).map(({ label }) => label))];
    graph.setEdge(from, to, {
      from,
      to,
      lines,
      labelpos: 'c',
      width: widthOf(lines, NOTE_SIZE) + 8,
      height: lines.length * LINE,
    });
  }
  layout(graph);
  return {
    size: graph.graph() as Placed,
    boxes: graph.nodes().map((id) => graph.node(id) as Placed & { id: string; label: string; lines: string[] }),
    arrows: graph
      .edges()
      .map((edge) => graph.edge(edge) as Placed & { from: string; to: string; lines: string[]; points: Point[] }),
  };
}

const toward = (from: Point, to: Point): string => `${from.x + (to.x - from.x) / 4},${from.y + (to.y - from.y) / 4}`;

/** Corners are rounded over a quarter of each side, so that a line stays close to its label. */
function curveThrough(points: Point[]): string {
  const parts = points.map((point, index) => {
    const [before, after, at] = [points[index - 1], points[index + 1], `${point.x},${point.y}`];
    if (!before) return `M${at}`;
    return after ? `L${toward(point, before)} Q${at} ${toward(point, after)}` : `L${at}`;
  });
  return parts.join(' ');
}

const Lines = ({ lines, x, top }: { lines: string[]; x: number; top: number }): ReactNode =>
  lines.map((line, index) => (
    <text key={line} x={x} y={top + (index + 0.5) * LINE} className="note">
      {line}
    </text>
  ));

const Frame = ({ x, y, width, height }: Placed): ReactNode => (
  <rect x={x - width / 2} y={y - height / 2} width={width} height={height} rx={8} />
);

const LOOK = {
  '& text': {
    fill: 'fg',
    fontSize: `${TITLE_SIZE}px`,
    fontWeight: 'semibold',
    textAnchor: 'middle',
    dominantBaseline: 'central',
  },
  '& text.note': { fill: 'fg.muted', fontSize: `${NOTE_SIZE}px`, fontWeight: 'normal' },
  '& .arrow': { fill: 'none', stroke: 'fg.subtle', strokeWidth: '1px' },
  '& .arrow[data-here]': { stroke: 'brand.fg', strokeWidth: '2px' },
  '& marker path': { fill: 'fg.subtle' },
  '& .label rect': { fill: 'bg.subtle' },
  '& .label[data-here] text': { fill: 'brand.fg' },
  '& .box rect': { fill: 'bg.panel', stroke: 'fg.subtle' },
  '& .box[data-here] rect': { fill: 'brand.solid', stroke: 'brand.fg' },
  '& .box[data-here] text': { fill: 'brand.contrast' },
};

/** A chart, with the box `here` and the arrows that leave it marked. Load it lazily: it brings the layout library. */
export function Statechart({ drawing, here, title }: { drawing: Drawing; here: string; title: string }): ReactNode {
  const { size, boxes, arrows } = useMemo(() => laidOut(drawing), [drawing]);
  const head = useId();
  const view = useRef<HTMLDivElement>(null);
  const marked = boxes.find(({ id }) => id === here);
  const share = (marked?.x ?? 0) / size.width;
  useEffect(() => {
    const { current: frame } = view;
    frame?.scrollTo({ left: share * frame.scrollWidth - frame.clientWidth / 2 });
  }, [share]);
  return (
    <Box
      ref={view}
      role="group"
      aria-label="状态图"
      tabIndex={0}
      overflowX="auto"
      rounded="l3"
      bg="bg.subtle"
      focusVisibleRing="outside"
      css={LOOK}
    >
      <chakra.svg
        role="img"
        aria-label={`${title}，现在在“${marked?.label}”`}
        viewBox={`0 0 ${size.width} ${size.height}`}
        mx="auto"
        style={{ width: '100%', maxWidth: size.width, minWidth: size.width * LEAST_SCALE }}
      >
        <marker
          id={head}
          viewBox="0 0 10 10"
          refX={10}
          refY={5}
          markerWidth={9}
          markerHeight={9}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0,0 L10,5 L0,10 z" />
        </marker>
        {arrows.map(({ from, to, points }) => (
          <path
            key={`${from} ${to}`}
            className="arrow"
            data-here={from === here || undefined}
            d={curveThrough(points)}
            markerEnd={`url(#${head})`}
          />
        ))}
        {arrows.map((arrow) => (
          <g key={`${arrow.from} ${arrow.to}`} className="label" data-here={arrow.from === here || undefined}>
            <Frame {...arrow} />
            <Lines lines={arrow.lines} x={arrow.x} top={arrow.y - arrow.height / 2} />
          </g>
        ))}
        {boxes.map((box) => (
          <g key={box.id} className="box" data-here={box.id === here || undefined}>
            <Frame {...box} />
            <text x={box.x} y={box.y - box.height / 2 + PADDING + LINE / 2}>
              {box.label}
            </text>
            <Lines lines={box.lines} x={box.x} top={box.y - box.height / 2 + PADDING + LINE + 4} />
          </g>
        ))}
      </chakra.svg>
    </Box>
  );
}
