import {
  Badge,
  Box,
  Center,
  chakra,
  Flex,
  Grid,
  Icon,
  IconButton,
  SimpleGrid,
  Span,
  Stack,
  Text,
} from '@chakra-ui/react';
import {
  closestCenter,
  DndContext,
  DragOverlay,
  KeyboardSensor,
  MouseSensor,
  pointerWithin,
  TouchSensor,
  useDraggable,
  useDroppable,
  useSensor,
  useSensors,
  type Announcements,
  type CollisionDetection,
  type DragEndEvent,
} from '@dnd-kit/core';
import {
  arrayMove,
  SortableContext,
  sortableKeyboardCoordinates,
  useSortable,
  verticalListSortingStrategy,
} from '@dnd-kit/sortable';
import {
  AlignLeft,
  Calendar,
  CircleDot,
  GripVertical,
  Hash,
  Image,
  JapaneseYen,
  ListChecks,
  MapPin,
  Paperclip,
  Table,
  Trash2,
  Type,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { hasOptions, questionTypes, type Question, type QuestionType } from '@/domain/forms/question';
import { QuietButton } from '@/ui/page';
import { newKey, QuestionEditor } from './question-editor';

const ICONS: Record<QuestionType, LucideIcon> = {
  Text: Type,
  LongText: AlignLeft,
  Number: Hash,
  Money: JapaneseYen,
  Date: Calendar,
  Choice: CircleDot,
  Choices: ListChecks,
  Region: MapPin,
  Files: Paperclip,
  RichText: Image,
  Lines: Table,
};
const TYPES = Object.keys(questionTypes) as QuestionType[];

// In a drag, a question's id is its number from 1, and a new one's is its type.
const END = 'end';
const announcements: Announcements = {
  onDragStart: () => '已拿起问题',
  onDragOver: ({ over }) => (typeof over?.id === 'number' ? `移到第 ${over.id} 位` : undefined),
  onDragEnd: ({ over }) => (over ? '已放下' : '已取消移动'),
  onDragCancel: () => '已取消移动',
};
const ACCESSIBILITY = {
  announcements,
  screenReaderInstructions: { draggable: '按空格键拿起，用上下方向键移动，再按空格键放下。' },
};

/** A new question that is let go outside the form is not added. */
const collisions: CollisionDetection = (drag) =>
  typeof drag.active.id === 'number' ? closestCenter(drag) : pointerWithin(drag);

function newQuestion(type: QuestionType, others: Question[]): Question {
  let label: string = questionTypes[type];
  for (let no = 2; others.map((other) => other.label).includes(label); no++) label = `${questionTypes[type]} ${no}`;
  const asked = { key: newKey(), type, label };
  if (type === 'Lines')
    return {
      ...asked,
      columns: [
        { key: newKey(), label: '名称', type: 'Text' },
        { key: newKey(), label: '金额', type: 'Money' },
      ],
    };
  return hasOptions(asked) ? { ...asked, source: 'CustomValues', options: ['选项一', '选项二'] } : asked;
}

function PaletteButton({ type, onAdd }: { type: QuestionType; onAdd: () => void }): ReactNode {
  const { listeners, setNodeRef } = useDraggable({ id: type });
  return (
    <QuietButton
      ref={setNodeRef}
      {...listeners}
      onKeyDown={undefined}
      justifyContent="start"
      fontWeight="normal"
      cursor="grab"
      aria-label={`添加${questionTypes[type]}`}
      onClick={onAdd}
    >
      <Icon as={ICONS[type]} color="fg.muted" /> {questionTypes[type]}
    </QuietButton>
  );
}

interface CardProps {
  asked: Question;
  no: number;
  isOpen: boolean;
  onToggle: () => void;
  /** Null removes it. */
  onChange: (asked: Question | null) => void;
}

function Card({ asked, no, isOpen, onToggle, onChange }: CardProps): ReactNode {
  const { attributes, listeners, setNodeRef, setActivatorNodeRef, transform, transition, isDragging, isOver, active } =
    useSortable({ id: no, attributes: { roleDescription: '可拖动' } });
  const name = asked.label || '未命名';
  return (
    <Box
      as="li"
      ref={setNodeRef}
      position="relative"
      zIndex={isDragging ? 1 : undefined}
      bg="bg.panel"
      borderWidth={1}
      borderColor={isOpen ? 'brand.solid' : undefined}
      rounded="l2"
      shadow={
        isOver && typeof active?.id === 'string' ? '0 -4px 0 {colors.brand.solid}' : isDragging ? 'md' : undefined
      }
      style={{ transform: transform ? `translateY(${transform.y}px)` : undefined, transition }}
    >
      <Flex align="center" px={1}>
        <IconButton
          ref={setActivatorNodeRef}
          {...attributes}
          {...listeners}
          variant="ghost"
          colorPalette="gray"
          size="xs"
          cursor="grab"
          touchAction="none"
          aria-label={`移动${name}`}
        >
          <GripVertical />
        </IconButton>
        <chakra.button
          flex={1}
          minW={0}
          display="flex"
          alignItems="center"
          gap={2}
          px={1}
          minH={12}
          textAlign="start"
          cursor="pointer"
          focusVisibleRing="inside"
          aria-expanded={isOpen}
          onClick={onToggle}
        >
          <Icon as={ICONS[asked.type]} boxSize={4} color="fg.muted" />
          <Span fontWeight="medium" truncate>
            {name}
          </Span>
          {asked.required && <Badge colorPalette="red">必填</Badge>}
          <Span ms="auto" color="fg.muted" fontSize="xs" flexShrink={0}>
            {questionTypes[asked.type]}
          </Span>
        </chakra.button>
        <IconButton
          variant="ghost"
          colorPalette="gray"
          size="xs"
          aria-label={`删除${name}`}
          onClick={() => onChange(null)}
        >
          <Trash2 />
        </IconButton>
      </Flex>
      {isOpen && (
        <Box p={4} borderTopWidth={1} borderColor="border.muted">
          <QuestionEditor asked={asked} onChange={onChange} />
        </Box>
      )}
    </Box>
  );
}

function EndZone(): ReactNode {
  const { setNodeRef, isOver } = useDroppable({ id: END });
  return (
    <Center
      ref={setNodeRef}
      flex={1}
      minH={20}
      p={3}
      borderWidth={1}
      borderStyle="dashed"
      borderColor={isOver ? 'brand.solid' : 'fg.subtle'}
      bg={isOver ? 'brand.subtle' : undefined}
      rounded="l2"
    >
      <Text color="fg.muted">点击一种问题来添加，或把它拖到这里</Text>
    </Center>
  );
}

/** The palette of question types beside the form's questions, which drag into order. */
export function Canvas({
  questions,
  onChange,
}: {
  questions: Question[];
  onChange: (questions: Question[]) => void;
}): ReactNode {
  const [openKey, setOpenKey] = useState<string>();
  const [carried, setCarried] = useState<QuestionType>();
  const sensors = useSensors(
    useSensor(MouseSensor, { activationConstraint: { distance: 4 } }),
    useSensor(TouchSensor, { activationConstraint: { delay: 200, tolerance: 8 } }),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates }),
  );

  function add(type: QuestionType, index = questions.length): void {
    const added = newQuestion(type, questions);
    onChange(questions.toSpliced(index, 0, added));
    setOpenKey(added.key);
  }

  function drop({ active, over }: DragEndEvent): void {
    setCarried(undefined);
    if (!over) return;
    const index = over.id === END ? questions.length : Number(over.id) - 1;
    if (typeof active.id === 'number')
      onChange(arrayMove(questions, active.id - 1, Math.min(index, questions.length - 1)));
    else add(active.id as QuestionType, index);
  }

  return (
    <DndContext
      sensors={sensors}
      collisionDetection={collisions}
      accessibility={ACCESSIBILITY}
      onDragStart={({ active }) => setCarried(TYPES.find((type) => type === active.id))}
      onDragEnd={drop}
      onDragCancel={() => setCarried(undefined)}
    >
      <Grid templateColumns={{ base: 'minmax(0, 1fr)', md: '150px minmax(0, 1fr)' }} gap={4}>
        <SimpleGrid
          role="group"
          aria-label="问题类型"
          columns={{ base: 2, sm: 3, md: 1 }}
          gap={2}
          alignSelf="start"
          position={{ md: 'sticky' }}
          top={16}
        >
          {TYPES.map((type) => (
            <PaletteButton key={type} type={type} onAdd={() => add(type)} />
          ))}
        </SimpleGrid>
        <Stack gap={2}>
          <SortableContext items={questions.map((_asked, index) => index + 1)} strategy={verticalListSortingStrategy}>
            <Stack as="ol" aria-label="问题" gap={2} _empty={{ display: 'none' }}>
              {questions.map((asked, index) => (
                <Card
                  key={asked.key}
                  asked={asked}
                  no={index + 1}
                  isOpen={asked.key === openKey}
                  onToggle={() => setOpenKey(asked.key === openKey ? undefined : asked.key)}
                  onChange={(next) => onChange(next ? questions.with(index, next) : questions.toSpliced(index, 1))}
                />
              ))}
            </Stack>
          </SortableContext>
          <EndZone />
        </Stack>
      </Grid>
      {carried && (
        <DragOverlay dropAnimation={null}>
          <QuietButton shadow="md" tabIndex={-1}>
            {questionTypes[carried]}
          </QuietButton>
        </DragOverlay>
      )}
    </DndContext>
  );
}
