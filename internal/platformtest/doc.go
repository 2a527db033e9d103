// Package platformtest translates for other platforms than the host's. A process has one platform at a time, so these
// tests stand apart from all others and run one by one. `bench/measure --platform` builds and runs such translations.
package platformtest
