import { Box, Button, Flex, Grid, Heading, List, Span, Stack, Text } from '@chakra-ui/react';
import { Fragment, useRef, useState, type ReactNode } from 'react';
import type { Drawing } from '@/machines/paths/drawing';
import type { Subject } from '@/machines/paths/plan';
import type { Place } from '@/machines/paths/walk';
import { Panel, QuietButton } from '@/ui/page';
import { Statechart } from '@/ui/statechart';
import { Notice } from '@/ui/states';

/** An event's name may be a whole sentence. */
const EVENT = {
  size: 'xs',
  height: 'auto',
  minH: 8,
  py: 1,
  maxW: 'full',
  whiteSpace: 'normal',
  textAlign: 'start',
} as const;

function Events({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  return (
    children.length > 0 && (
      <Box role="group" aria-label={title}>
        <Heading as="h3" size="sm" mb={2}>
          {title}
        </Heading>
        <Flex gap={1.5} wrap="wrap">
          {children}
        </Flex>
      </Box>
    )
  );
}

interface WalkProps {
  subject: Subject;
  drawing: Drawing;
  start: Place;
  legend: string;
  /** Above the chart. */
  children: ReactNode;
}

/** A chart beside the events that can be tried where the walk stands. */
export function Walk({ subject, drawing, start, legend, children }: WalkProps): ReactNode {
  const [steps, setSteps] = useState<{ label: string; place: Place }[]>([]);
  const [tried, setTried] = useState<string>();
  const status = useRef<HTMLParagraphElement>(null);
  const place = steps.at(-1)?.place ?? start;
  function go(next: typeof steps): void {
    setSteps(next);
    setTried(undefined);
    // The button that was pressed may be gone, and the keyboard's place with it.
    status.current?.focus({ preventScroll: true });
  }
  const rewinding = (
    <Flex gap={2}>
      <QuietButton size="xs" disabled={steps.length === 0} onClick={() => go(steps.slice(0, -1))}>
        上一步
      </QuietButton>
      <QuietButton size="xs" disabled={steps.length === 0} onClick={() => go([])}>
        从头开始
      </QuietButton>
    </Flex>
  );
  return (
    <Grid templateColumns={{ base: 'minmax(0, 1fr)', xl: 'minmax(0, 1fr) 340px' }} gap={4} alignItems="start">
      <Panel position={{ xl: 'sticky' }} top="72px">
        {children}
        <Statechart title={subject.title} drawing={drawing} here={place.box} />
        <Text color="fg.muted" fontSize="xs" mt={3} whiteSpace="pre-line">
          {`${legend}${subject.given.replaceAll('\n\n', '\n').replaceAll(/^- /gm, '')}`}
        </Text>
      </Panel>
      <Panel title="推演" actions={rewinding}>
        <Stack gap={4}>
          <Text
            ref={status}
            tabIndex={-1}
            outline="none"
            aria-live="polite"
            px={3}
            py={2}
            rounded="l2"
            bg="brand.subtle"
            color="brand.fg"
            fontWeight="medium"
          >
            现在：{place.seen}
          </Text>
          <Events title="可以发生">
            {place.accepted.map(({ label, next }) => (
              <Button key={label} {...EVENT} variant="outline" onClick={() => go([...steps, { label, place: next() }])}>
                {label}
              </Button>
            ))}
          </Events>
          {place.accepted.length === 0 && <Text color="fg.muted">这条路走到头了。</Text>}
          <Events title="会被拒绝（点击看原因）">
            {place.refused.map((attempt) => (
              <Fragment key={attempt.reason}>
                <QuietButton
                  {...EVENT}
                  color="fg.muted"
                  fontWeight="normal"
                  borderStyle="dashed"
                  borderColor="fg.subtle"
                  aria-pressed={attempt.reason === tried}
                  _pressed={{ color: 'orange.fg', borderColor: 'orange.fg', borderStyle: 'solid' }}
                  onClick={() => setTried(attempt.reason === tried ? undefined : attempt.reason)}
                >
                  {attempt.label}
                </QuietButton>
                {attempt.reason === tried && <Notice status="warning">{tried}</Notice>}
              </Fragment>
            ))}
          </Events>
          {steps.length > 0 && (
            <List.Root
              as="ol"
              aria-label="走过的步骤"
              ps={6}
              pt={3}
              gap={1}
              borderTopWidth={1}
              borderColor="border.muted"
            >
              {steps.map((step, index) => (
                <List.Item key={index}>
                  {step.label} <Span color="fg.muted">→ {step.place.seen}</Span>
                </List.Item>
              ))}
            </List.Root>
          )}
        </Stack>
      </Panel>
    </Grid>
  );
}
