import { Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { download } from '@/api/client';
import { query } from '@/api/queries';
import { ANNUAL_REPORT, annualProfile, relatedParty } from '@/domain/finance/annual-records';
import { annualCalls, reportParts, type ReportPart } from '@/domain/finance/annual-report';
import { donor } from '@/domain/finance/donor';
import { pastYear, ratioRule } from '@/domain/finance/ratios';
import { project } from '@/domain/projects/project';
import { ON_POSTING } from '@/features/finance/books/on-posting';
import { RequestButton } from '@/ui/commands';
import { TabStrip } from '@/ui/list/tab-strip';
import { useUrlState } from '@/ui/list/use-list';
import { useYear, YearSelect } from '@/ui/list/year-select';
import { Page, TextLink } from '@/ui/page';
import { Loaded, Notice } from '@/ui/states';
import { useToday } from '@/ui/today';
import { useMay, useViewer } from '@/ui/viewer';
import { TablePanel } from './table';
import { WebsiteView } from './website';

const VIEWS = { ...reportParts, Website: '网站发布' };
const SOURCES = [annualProfile, relatedParty, donor, ratioRule, pastYear, project];
const ON_CHANGE = { alsoOn: [...ON_POSTING.alsoOn, ...SOURCES.map(({ service }) => service)] };

function Part({ year, part }: { year: number; part: ReportPart }): ReactNode {
  return (
    <Loaded query={useQuery(query(annualCalls.get, { year }, ON_CHANGE))}>
      {({ tables, gaps }) => (
        <>
          {gaps.length > 0 && (
            <Notice status="warning">
              <Stack as="ul" gap={1} aria-label="还缺什么">
                {gaps.map(({ text, url }) => (
                  <li key={text}>
                    {text}。
                    {url && (
                      <TextLink to={url} minH={6} variant="underline" color="inherit">
                        去补充
                      </TextLink>
                    )}
                  </li>
                ))}
              </Stack>
            </Notice>
          )}
          {tables
            .filter((table) => table.part === part)
            .map((table) => (
              <TablePanel key={table.key} table={table} />
            ))}
        </>
      )}
    </Loaded>
  );
}

const Website = ({ year }: { year: number }): ReactNode => (
  <Loaded query={useQuery(query(annualCalls.getPreview, { year }, ON_CHANGE))}>
    {(preview) => <WebsiteView {...preview} year={year} />}
  </Loaded>
);

export function AnnualReportPage(): ReactNode {
  const [given, today, may] = [useUrlState(), useToday(), useMay(ANNUAL_REPORT)];
  // The report at hand is last year's, until December comes.
  const usual = String(Number(today.slice(0, 4)) - (today.slice(5, 7) === '12' ? 0 : 1));
  const state = { ...given, params: { year: usual, ...given.params } };
  const year = useYear(state);
  const views = Object.keys(useViewer().auditor ? reportParts : VIEWS) as (keyof typeof VIEWS)[];
  const view = views.find((name) => name === given.params.view) ?? 'Basics';
  return (
    <Page
      description="填报年度工作报告要用的表，数字取自账簿。表式依据 2014 和 2018 年的旧版，请对照现行的表核实。"
      actions={
        <>
          <YearSelect state={state} />
          {may('Export') && (
            <RequestButton request={() => download(annualCalls.export, { year })}>
              <Download /> 导出各表
            </RequestButton>
          )}
        </>
      }
    >
      <TabStrip
        label="年度报告"
        tabs={views.map((value) => ({ value, label: VIEWS[value] }))}
        value={view}
        onChange={(chosen) => state.set({ view: chosen }, { isNewStep: true })}
      />
      {view === 'Website' ? <Website year={year} /> : <Part year={year} part={view} />}
    </Page>
  );
}
