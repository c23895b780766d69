package cli

import (
	"cmp"
	"fmt"
	"os"
	"sync"

	"github.com/crosswire-tui/crosswire/internal/outfile"
)

// savedCopy is the file of --save. It appears with the first bytes and then grows, so that it can be
// followed and outlives a crash. It keeps its failure to itself, so that a full disk does not stop the reading too.
type savedCopy struct {
	path    string
	mutex   sync.Mutex
	begun   *outfile.File
	growing *os.File // once begun has its name
	failure error
}

func (c *savedCopy) Write(received []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.failure == nil {
		c.failure = c.add(received)
	}
	return len(received), nil
}

func (c *savedCopy) add(received []byte) error {
	if c.growing != nil {
		_, err := c.growing.Write(received)
		return err
	}
	_, err := c.begun.Write(received)
	if err != nil || c.begun.IsDirect() {
		return err
	}
	if err := c.begun.Commit(); err != nil {
		return err
	}
	c.growing, err = os.OpenFile(c.path, os.O_WRONLY|os.O_APPEND, 0)
	return err
}

// close reports a copy that could not be saved.
func (c *savedCopy) close() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.begun.Discard()
	if c.growing != nil {
		c.failure = cmp.Or(c.failure, c.growing.Close())
	}
	if c.failure != nil {
		return fmt.Errorf("--save stopped early: %w", c.failure)
	}
	return nil
}
