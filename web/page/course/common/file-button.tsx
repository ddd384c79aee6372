import type { JSX } from "preact";
import { useRef } from "preact/hooks";

interface FileButtonProps {
  label: string;
  takes?: "file" | "files" | "folder";
  primary?: boolean;
  onFiles(files: File[]): unknown;
}

export function FileButton({ label, takes = "file", primary, onFiles }: FileButtonProps): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class={primary ? "primary" : ""} onClick={() => chooser.current?.click()}>
        {label}
      </button>
      <input
        ref={chooser}
        type="file"
        hidden
        multiple={takes === "files"}
        {...(takes === "folder" && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </>
  );
}
