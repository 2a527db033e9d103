package assist

import (
	"errors"
	"net/http"
	"strings"

	"github.com/openai/openai-go/v3"
)

// dialect says how a request departs from the API's reference, to suit a server or a model that refused it.
type dialect struct {
	maxTokens     bool // the limit has its deprecated name, which is the only one that older servers know
	noTemperature bool // reasoning models take none
	developer     bool // and may want their instructions in this role
}

func request(messages []message, o Options, d dialect) openai.ChatCompletionNewParams {
	body := openai.ChatCompletionNewParams{Model: o.Model}
	if d.maxTokens {
		body.MaxTokens = openai.Int(int64(o.MaxTokens))
	} else {
		body.MaxCompletionTokens = openai.Int(int64(o.MaxTokens))
	}
	if !d.noTemperature {
		body.Temperature = openai.Float(0)
	}
	for _, m := range messages {
		body.Messages = append(body.Messages, d.spell(m))
	}
	return body
}

func (d dialect) spell(m message) openai.ChatCompletionMessageParamUnion {
	switch {
	case m.role == user:
		return openai.UserMessage(m.text)
	case m.role == assistant:
		return openai.AssistantMessage(m.text)
	case d.developer:
		return openai.DeveloperMessage(m.text)
	}
	return openai.SystemMessage(m.text)
}

// without gives the dialect that avoids the parameters which a failed request's error names.
func (d dialect) without(err error) dialect {
	refusal, ok := errors.AsType[*openai.Error](err)
	if !ok || refusal.StatusCode != http.StatusBadRequest && refusal.StatusCode != http.StatusUnprocessableEntity {
		return d
	}
	// Not every server puts its complaint in the reference's fields.
	text := string(refusal.DumpResponse(true))
	// A limit that is merely too high is named too, and its other name would not help.
	tooHigh := strings.Contains(text, "too large") || strings.Contains(text, "max_tokens")
	return dialect{
		maxTokens:     d.maxTokens || strings.Contains(text, "max_completion_tokens") && !tooHigh,
		noTemperature: d.noTemperature || strings.Contains(text, "temperature"),
		developer:     d.developer || strings.Contains(text, "messages[0].role"),
	}
}
