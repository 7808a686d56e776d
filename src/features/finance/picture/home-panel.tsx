import { Suspense, type ReactNode } from 'react';
import { BOOKS } from '@/domain/finance/ledger';
import { lazily } from '@/ui/feature';
import { useMay } from '@/ui/viewer';

const Picture = lazily(async () => (await import('./picture')).HomePicture);

/** Everyone's home page loads this, and only a leader's loads the picture. */
export function PicturePanel(): ReactNode {
  const may = useMay(BOOKS);
  return (
    may('List') &&
    may('Brief') && (
      <Suspense>
        <Picture />
      </Suspense>
    )
  );
}
