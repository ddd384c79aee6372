import { expect, test } from "vitest";
import { decodeLink } from "../../web/lab/links/link.ts";
import { choose, computer, saved, scratch } from "./course-support.ts";
import { button, enter, settled } from "./support.ts";

test("the text follows its task, a saved copy is its draft, and each class gets an id of its own", async () => {
  const page = await (await computer())();
  await settled(page);
  const editor = page.getByRole("complementary", { name: "Assignment editor" });
  const id = editor.getByLabel("Assignment's id");
  const edit = async (file) => {
    await button(editor, "Close the editor").click();
    await button(page, "Assignments").click();
    await choose(page, "Edit an instructor's copy", file);
    await id.waitFor();
  };
  const expectDrafts = async (count) => {
    await button(page, "Assignments").click();
    await expect.poll(() => page.locator(".drafts li").count()).toBe(count);
    await page.keyboard.press("Escape");
  };
  await button(page, "Assignments").click();
  await button(page, "Write one from this experiment").click();
  await button(editor, "+ Report a number").click();
  await button(editor, "Remove task 1").click();
  await enter(editor, "Asked at", -1);
  await editor.getByText("Task 1: The asked “Step size ε” must be").waitFor();
  await enter(editor, "Asked at", 0.05);
  await enter(editor, "Assignment's id", "autumn");
  await button(editor, "Check and hand out").click();
  const handout = JSON.parse(
    await decodeLink(await page.getByLabel("Link to the assignment").inputValue(), "assignment"),
  );
  expect(handout).toMatchObject({ id: "autumn", tasks: [{ text: expect.stringContaining("to 0.05 and") }] });
  const file = await saved(page, "Save the instructor's copy", scratch());
  await page.keyboard.press("Escape");

  await edit(file);
  await expectDrafts(1);
  await enter(editor, "Assignment's id", "spring");
  await expectDrafts(2);
  await edit("web/assignments/damping.json");
  expect(await id.inputValue()).toMatch(/^damping-\w+$/);
});

test("two tabs that edit one draft both keep their work", async () => {
  const openTab = await computer();
  const TITLE = "Assignment's title";
  const drafts = async (page) => {
    await button(page, "Assignments").click();
    await page.locator(".drafts").waitFor();
    return page.locator(".drafts li > span").allInnerTexts();
  };
  const first = await openTab();
  await settled(first);
  await button(first, "Assignments").click();
  await button(first, "Write one from this experiment").click();
  await first.getByLabel(TITLE).fill("Shared");
  const second = await openTab();
  await drafts(second);
  await second.locator(".drafts").getByRole("button", { name: "Edit" }).click();
  await second.getByLabel(TITLE).fill("Second");
  expect(await drafts(second)).toEqual([expect.stringMatching(/^Second /)]);
  await first.getByLabel(TITLE).press("End");
  await first.getByLabel(TITLE).pressSequentially(" first");
  await first.getByText("Another tab has changed this draft").waitFor();
  expect(await drafts(first)).toEqual([expect.stringMatching(/^Shared first /), expect.stringMatching(/^Second /)]);
});
