import { Grid, Span } from '@chakra-ui/react';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BriefPoint } from '@/domain/approval/calls';
import { Panel } from '../page';
import { Fact } from './facts';

const MARK = { display: 'inline', marginInlineEnd: 4, verticalAlign: -2 };

/** What the decision needs besides the record, before its facts. */
export const Briefing = ({ points }: { points: BriefPoint[] }): ReactNode =>
  points.length > 0 && (
    <Panel role="group" aria-label="审批参考" py={3}>
      <Grid as="dl" templateColumns="repeat(auto-fill, minmax(max(200px, 30%), 1fr))" columnGap={5} rowGap={3}>
        {points.map(({ label, text, isConcern }) => (
          <Fact key={label} label={label}>
            <Span color={isConcern ? 'orange.fg' : undefined} fontWeight={isConcern ? 'medium' : undefined}>
              {isConcern && <TriangleAlert size={14} role="img" aria-label="注意" style={MARK} />}
              {text}
            </Span>
          </Fact>
        ))}
      </Grid>
    </Panel>
  );
