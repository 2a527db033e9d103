package assist

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

const (
	maxReplyBytes = 4 << 20
	// maxFailures is how many requests in a row may fail before the rest are given up.
	maxFailures = 5
)

type role uint8

const (
	system role = iota
	user
	assistant
)

type message struct {
	role role
	text string
}

// server is an OpenAI-compatible server behind a cache of its answers.
type server struct {
	options Options
	key     string
	chat    openai.ChatCompletionService

	mu       sync.Mutex
	failures int
	last     error
}

func connect(o Options) (*server, error) {
	if err := os.MkdirAll(o.CacheDir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the folder for the model's answers: %w", err)
	}
	s := &server{options: o, key: os.Getenv(o.KeyVariable)}
	noRedirects := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	// Unlike openai.NewClient, the bare service takes no URL or key from the environment.
	settings := []option.RequestOption{
		option.WithBaseURL(o.URL), option.WithMaxRetries(o.Retries), option.WithMiddleware(limitReply),
		option.WithHTTPClient(&http.Client{Timeout: o.Timeout, CheckRedirect: noRedirects}),
	}
	if s.key != "" {
		settings = append(settings, option.WithAPIKey(s.key))
	}
	s.chat = openai.NewChatCompletionService(settings...)
	return s, nil
}

func limitReply(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	response, err := next(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxReplyBytes)
	}
	return response, err
}

func request(messages []message, o Options) openai.ChatCompletionNewParams {
	// max_tokens is the one limit that all compatible servers know.
	body := openai.ChatCompletionNewParams{
		Model: o.Model, Temperature: openai.Float(0), MaxTokens: openai.Int(int64(o.MaxTokens)),
	}
	for _, m := range messages {
		body.Messages = append(body.Messages, [...]openai.ChatCompletionMessageParamUnion{
			system: openai.SystemMessage(m.text), user: openai.UserMessage(m.text),
			assistant: openai.AssistantMessage(m.text),
		}[m.role])
	}
	return body
}

// ask gives the model's reply. Neither that nor the error holds the key.
func (s *server) ask(ctx context.Context, messages []message) (string, error) {
	body := request(messages, s.options)
	encoded, err := json.Marshal(body)
	if err != nil {
		return "", err
	}
	path := filepath.Join(s.options.CacheDir,
		fmt.Sprintf("%x.json", sha256.Sum256(append([]byte(s.options.URL+"\n"), encoded...))))
	var reply string
	if cached, err := os.ReadFile(path); err == nil && json.Unmarshal(cached, &reply) == nil {
		return reply, nil
	}
	if err := s.givenUp(); err != nil {
		return "", err
	}
	var response *http.Response
	completion, err := s.chat.New(ctx, body, option.WithResponseInto(&response))
	err = s.note(s.describe(err, response))
	if err != nil {
		return "", err
	}
	reply, err = contentOf(completion)
	if err != nil {
		return "", err
	}
	reply = s.redact(reply)
	// An entry that is half written is no JSON, and one that cannot be written only costs a request next time.
	encoded, _ = json.Marshal(reply)
	_ = os.WriteFile(path, encoded, 0o600)
	return reply, nil
}

func contentOf(completion *openai.ChatCompletion) (string, error) {
	if completion == nil || len(completion.Choices) == 0 {
		return "", errors.New("the server's reply is malformed: it holds no answer")
	}
	switch choice := completion.Choices[0]; {
	case choice.FinishReason == "length":
		return "", errors.New("the reply was cut off at the limit of tokens (see --assist-max-tokens)")
	case choice.FinishReason == "content_filter":
		return "", errors.New("the reply was cut off by the server's filter")
	case choice.Message.Refusal != "":
		return decline + " " + choice.Message.Refusal, nil
	case strings.TrimSpace(choice.Message.Content) == "":
		return "", errors.New("the reply is empty")
	default:
		return choice.Message.Content, nil
	}
}

// describe puts the failure of a request in plain words.
func (s *server) describe(err error, response *http.Response) error {
	timeout, _ := errors.AsType[net.Error](err)
	unreachable, _ := errors.AsType[*url.Error](err)
	_, tooLong := errors.AsType[*http.MaxBytesError](err)
	text := ""
	switch {
	case response != nil && response.StatusCode >= http.StatusMultipleChoices:
		text = fmt.Sprintf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
		if stated, ok := errors.AsType[*openai.Error](err); ok && stated.Message != "" {
			text += ": " + stated.Message
		}
	case err == nil:
		return nil
	case timeout != nil && timeout.Timeout():
		text = fmt.Sprintf("the server did not answer within %s (see --assist-timeout)", s.options.Timeout)
	case unreachable != nil:
		text = fmt.Sprintf("cannot reach the server: %v", unreachable.Err)
	case errors.Is(err, io.ErrUnexpectedEOF):
		text = "the server's reply was cut off"
	case tooLong:
		text = fmt.Sprintf("the server's reply is longer than %d MB", maxReplyBytes>>20)
	default:
		text = "the server's reply is malformed: it is not a chat completion in JSON"
	}
	return errors.New(brief(s.redact(text)))
}

func (s *server) redact(text string) string {
	// A short key is a local server's placeholder, and would be found in ordinary code.
	const shortestSecret = 8
	if len(s.key) < shortestSecret {
		return text
	}
	return strings.ReplaceAll(text, s.key, "[key]")
}

// note counts the failures in a row, and passes err on.
func (s *server) note(err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures++
	if err == nil {
		s.failures = 0
	}
	s.last = cmp.Or(err, s.last)
	return err
}

func (s *server) givenUp() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failures >= maxFailures {
		return s.last
	}
	return nil
}
