package assist

import (
	"fmt"
	"regexp"
	"strings"
)

// The styles of prompt.
const (
	ZeroShot  = "zero-shot"
	FewShot   = "few-shot"
	Reasoning = "reasoning"
)

// Prompts lists the styles.
var Prompts = []string{ZeroShot, FewShot, Reasoning}

const (
	decline = "DECLINE"
	fence   = "```"
)

const instructions = "" +
	`You replace one C macro by a C declaration of the same name: an enumerator, a static const variable,
a typedef or a static inline function. The declaration takes the place of the #define. Every use stays as it
is written, and must keep its type, its value and its effects.
You may add static helpers. Use no preprocessor directive, attribute or assembly, and no function or variable
that the macro does not use.
Answer with the declarations in one ` + fence + `c block. If no declaration can behave as the macro does at
every use, answer ` + decline + ` and give the reason.`

const reasoningSteps = `
Before you answer, reason step by step: the type of each argument and of the result at each use; whether a use
needs a constant; how often each argument is evaluated, and whether that can be seen. End with the answer.`

var examples = []message{
	{user, `Dialect: gnu17

Macro:
#define FIRST_OR_BLANK(text) ((text) && *(text) ? *(text) : ' ')

A sample of its 2 uses:
putchar(FIRST_OR_BLANK(title));  // arguments (const char *), type int
key = FIRST_OR_BLANK(argv[1]);  // arguments (char *), type int

Why the rules refused it:
one type: its argument has two types
`},
	{
		assistant, fence + "c\nstatic inline int FIRST_OR_BLANK(const char *text) { return text && *text ? *text " +
			": ' '; }\n" + fence,
	},
	{user, `Dialect: gnu17

Macro:
#define DEPTH parser_depth

Declarations that it needs:
extern int parser_depth;

A sample of its 1 uses:
if (DEPTH > 40) return -1;  // type int

Why the rules refused it:
constant: its value is not constant
`},
	{assistant, decline + ": it is another name for a variable, and a new variable would not follow that one."},
}

func opening(style, slice string) []message {
	messages := []message{{system, instructions}}
	switch style {
	case FewShot:
		messages = append(messages, examples...)
	case Reasoning:
		messages[0].text += reasoningSteps
	}
	return append(messages, message{user, slice})
}

func feedback(f *failure) message {
	return message{
		user, fmt.Sprintf("That failed the check of %s: %s\nAnswer with corrected declarations, or %s.", f.gate,
			f.text, decline),
	}
}

var (
	thoughts    = regexp.MustCompile(`(?s)^.*</think>`)
	codeBlock   = regexp.MustCompile("(?s)" + fence + "(?:[A-Za-z+]*[ \t]*\n)?(.*?)" + fence)
	declination = regexp.MustCompile(`(?s)^.*\b` + decline + `\b[\s*:.,-]*(.*)`)
)

// answerIn gives the last answer in a reply: the code, or the reason for declining.
func answerIn(reply string) (answer string, declined bool) {
	answer = thoughts.ReplaceAllString(strings.ReplaceAll(reply, "\r\n", "\n"), "")
	after := answer
	if blocks := codeBlock.FindAllStringSubmatchIndex(answer, -1); blocks != nil {
		last := blocks[len(blocks)-1]
		answer, after = answer[last[2]:last[3]], answer[last[1]:]
	}
	answer = strings.TrimSpace(answer)
	if match := declination.FindStringSubmatch(after); match != nil {
		return brief(match[1]), true
	}
	return answer, false
}

// brief shortens foreign text to one line of a message.
func brief(text string) string { return fmt.Sprintf("%.300s", strings.Join(strings.Fields(text), " ")) }
