package assist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"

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
	dialect atomic.Pointer[dialect]

	mu       sync.Mutex
	failures int
	last     error
}

func connect(o Options) (*server, error) {
	if err := os.MkdirAll(o.CacheDir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the folder for the model's answers: %w", err)
	}
	address, err := url.Parse(o.URL)
	if err != nil {
		return nil, err
	}
	s := &server{options: o, key: os.Getenv(o.KeyVariable)}
	s.dialect.Store(&dialect{})
	noRedirects := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	// Unlike openai.NewClient, the bare service takes no URL or key from the environment.
	settings := []option.RequestOption{
		option.WithBaseURL(o.URL), option.WithMaxRetries(o.Retries),
		option.WithMiddleware(limitReply, keepQuery(address.RawQuery)),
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

// keepQuery puts the base URL's query, such as an API version, on every request.
func keepQuery(query string) option.Middleware {
	return func(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
		request.URL.RawQuery = query
		return next(request)
	}
}

// ask gives the model's reply. Neither that nor the error holds the key.
func (s *server) ask(ctx context.Context, messages []message) (string, error) {
	entry, err := entryFor(messages, s.options)
	if err != nil {
		return "", err
	}
	if reply, found := entry.load(); found {
		return reply, nil
	}
	if err := s.givenUp(); err != nil {
		return "", err
	}
	completion, err := s.send(ctx, messages)
	if s.note(err) != nil {
		return "", err
	}
	reply, err := contentOf(completion)
	if err != nil {
		return "", err
	}
	reply = s.redact(reply)
	entry.store(reply)
	return reply, nil
}

// send repeats a request without the parameters that the server refuses, and keeps what works for later ones.
func (s *server) send(ctx context.Context, messages []message) (*openai.ChatCompletion, error) {
	for d := *s.dialect.Load(); ; {
		var response *http.Response
		completion, err := s.chat.New(ctx, request(messages, s.options, d), option.WithResponseInto(&response))
		if err == nil {
			s.dialect.Store(&d)
		}
		next := d.without(err)
		if next == d {
			return completion, s.describe(err, response)
		}
		d = next
	}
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
