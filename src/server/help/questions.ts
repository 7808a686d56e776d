import { and, asc, eq, isNotNull, isNull, or } from 'drizzle-orm';
import { HELP_PERMISSION, question, questionTopic, searchHelp } from '@/domain/help/question';
import { recordType } from '@/server/platform/context';
import { contains } from '@/server/platform/database/columns';
import { needs, route, type Route } from '@/server/platform/http/route';
import { matchesKeyword } from '@/server/platform/records/filters';
import { questions, questionTopics } from './tables';

export const questionTopicType = recordType(questionTopic, questionTopics);

export const questionType = recordType(question, questions, {
  filters: { isAnswered: (wanted) => (wanted ? isNotNull : isNull)(questions.answer) },
});

export const helpCentreRoute: Route = route(searchHelp, needs(HELP_PERMISSION), async ({ tx }, { keyword }) => {
  const words = keyword.split(/\s+/).filter(Boolean);
  const found = await tx
    .select({ topicId: questions.topicId, id: questions.id, title: questions.title, answer: questions.answer })
    .from(questions)
    .innerJoin(questionTopics, eq(questionTopics.id, questions.topicId))
    .where(and(...words.map((word) => or(matchesKeyword(questionType, word), contains(questionTopics.name, word)))))
    .orderBy(asc(questions.displayOrder), asc(questions.id));
  const topics = await tx
    .select()
    .from(questionTopics)
    .orderBy(asc(questionTopics.displayOrder), asc(questionTopics.id));
  const items = topics.map(({ id, name }) => ({
    id,
    name,
    questions: found.flatMap(({ topicId, answer, ...rest }) => (topicId === id && answer ? [{ ...rest, answer }] : [])),
  }));
  return { items: items.filter((topic) => topic.questions.length > 0) };
});
