import { useEffect } from 'preact/hooks';

/** Takes files that are dropped anywhere on the page, which the browser would otherwise open in its place. */
export function useDroppedFiles(onDrop: (transfer: DataTransfer) => void): void {
  useEffect(() => {
    const accept = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') onDrop(event.dataTransfer);
    };
    addEventListener('dragover', accept);
    addEventListener('drop', accept);
    return () => {
      removeEventListener('dragover', accept);
      removeEventListener('drop', accept);
    };
  }, [onDrop]);
}
