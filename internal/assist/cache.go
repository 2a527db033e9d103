package assist

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// cacheEntry is the path of a file that holds one reply as a JSON string.
type cacheEntry string

// entryFor names an entry after the URL and the request. It spells the request in one fixed dialect, whichever the
// server turns out to need: another would lose the answers that users have stored.
func entryFor(messages []message, o Options) (cacheEntry, error) {
	encoded, err := json.Marshal(request(messages, o, dialect{maxTokens: true}))
	name := fmt.Sprintf("%x.json", sha256.Sum256(append([]byte(o.URL+"\n"), encoded...)))
	return cacheEntry(filepath.Join(o.CacheDir, name)), err
}

func (e cacheEntry) load() (reply string, found bool) {
	stored, err := os.ReadFile(string(e))
	found = err == nil && json.Unmarshal(stored, &reply) == nil
	return reply, found
}

// store needs no care: an entry that is half written is no JSON, and a missing one only costs a request.
func (e cacheEntry) store(reply string) {
	encoded, _ := json.Marshal(reply)
	_ = os.WriteFile(string(e), encoded, 0o600)
}
