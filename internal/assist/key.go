package assist

import (
	"cmp"
	"net/url"
	"strings"
)

// KeyIsFor tells whether the key in a variable, which the configuration names beside the URL configured, is meant
// for the server at address. That is so for the same scheme, host and port.
func KeyIsFor(variable, configured, address string) bool {
	if configured == "" && variable == "OPENAI_API_KEY" {
		configured = "https://api.openai.com"
	}
	return origin(address) != "" && origin(address) == origin(configured)
}

func origin(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" {
		return ""
	}
	port := cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	return u.Scheme + " " + strings.ToLower(u.Hostname()) + " " + port
}
