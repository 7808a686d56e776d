import { Box, chakra, Span, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { AT_RISK_PATH } from '@/domain/projects/calls';
import { projectTypes, stages, type ProjectType, type Stage } from '@/domain/projects/enums';
import { grantPages, ownProjectPages } from '@/domain/projects/pages';
import { workspacePath } from '@/domain/projects/project';
import { standingCalls } from '@/domain/projects/standing';
import { ON_POSTING } from '@/features/finance/books/on-posting';
import { Panel, TextLink } from '@/ui/page';
import { Loaded } from '@/ui/states';
import { FIGURES_TABLE } from './months';

/** As many as the page has room for. */
const MOST_AT_RISK = 4;
const LISTS = { External: grantPages.grants.url, Internal: ownProjectPages.ownProjects.url };
const TYPES = Object.keys(projectTypes) as ProjectType[];

export function ByStage({ year }: { year: number }): ReactNode {
  return (
    <Panel title="项目所处的阶段">
      <Loaded query={useQuery(query(standingCalls.getStages, { year }))}>
        {({ items }) => (
          <chakra.table aria-label="项目所处的阶段" css={FIGURES_TABLE}>
            <thead>
              <tr>
                <th>阶段</th>
                {TYPES.map((type) => (
                  <th key={type}>{projectTypes[type]}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {(Object.keys(stages) as Stage[]).map((stage) => (
                <tr key={stage}>
                  <th scope="row">{stages[stage]}</th>
                  {TYPES.map((type) => {
                    const found = items.find((item) => item.stage === stage && item.projectType === type);
                    return (
                      <td key={type}>
                        {found ? (
                          <TextLink
                            to={`${LISTS[type]}?stage=${stage}${found.year ? `&year=${found.year}` : ''}`}
                            aria-label={`${stages[stage]}的${projectTypes[type]} ${found.count} 个`}
                            fontWeight="semibold"
                          >
                            {found.count}
                          </TextLink>
                        ) : (
                          <Span color="fg.muted" lineHeight="24px">
                            —
                          </Span>
                        )}
                      </td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </chakra.table>
        )}
      </Loaded>
      <Text color="fg.muted" fontSize="xs" mt={2}>
        已结项和已终止的，只算 {year} 年在执行期内的项目。
      </Text>
    </Panel>
  );
}

export function AtRisk(): ReactNode {
  const atRisk = useQuery(query(standingCalls.getAtRisk, { maxResultCount: MOST_AT_RISK }, ON_POSTING));
  const count = atRisk.data?.totalCount ?? 0;
  return (
    <Panel title="有风险的项目" actions={count > 0 && <TextLink to={AT_RISK_PATH}>共 {count} 个</TextLink>}>
      <Loaded query={atRisk}>
        {({ items }) =>
          items.length === 0 ? (
            <Text color="fg.muted">没有项目报告逾期、结项超期或付款明显落后。</Text>
          ) : (
            <Box as="ul" aria-label="有风险的项目" spaceY={1}>
              {items.map((item) => (
                <li key={item.id}>
                  <TextLink
                    to={workspacePath(item)}
                    display="block"
                    truncate
                    lineHeight="24px"
                    color="fg"
                    fontWeight="medium"
                  >
                    {item.displayName}
                  </TextLink>
                  <Text color="orange.fg" fontSize="xs">
                    {item.reasons.join('；')}
                  </Text>
                </li>
              ))}
            </Box>
          )
        }
      </Loaded>
    </Panel>
  );
}
