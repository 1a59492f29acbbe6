// Blobs, files, their URLs and forms.
(async () => {
  const source = new Uint8Array([104, 105]);
  const blob = new Blob([source, " thère", new Blob([0])], { type: "Text/Plain" });
  source.fill(0);
  console.log(blob, await blob.text(), await blob.slice(1, -4).bytes());
  console.log(await new Blob(await Array.fromAsync(blob.stream())).text());

  const file = structuredClone(new File([blob], "a.txt", { lastModified: 5 }));
  console.log(file, await file.text());
  console.log(URL.createObjectURL(file).replace(/[-0-9a-f]{36}$/, "ID"));

  const form = new FormData();
  form.append("a", 1);
  form.append("b", file, "renamed");
  form.append("a", 2);
  console.log(form);
  form.set("a", "only");
  form.append("c", blob);
  form.delete("b");
  console.log([...form.keys()], form.getAll("a"), form.get("c").name, form.get("b"));
})();
