import { useEffect } from 'react';
import { useOutletContext } from 'react-router-dom';

/** Heads a public page with the foundation's name, once the page knows it. */
export function usePublicOwner(name: string | undefined): void {
  const setOwner = useOutletContext<(name?: string) => void>();
  useEffect(() => {
    setOwner(name);
    return () => setOwner(undefined);
  }, [name, setOwner]);
}
