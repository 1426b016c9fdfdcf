package local

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Version is the release of Neo4j Community that is installed.
const Version = "5.26.30"

const (
	pom = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>healthlex</groupId>
  <artifactId>managed-neo4j</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>` + Version + `</version></dependency>
  </dependencies>
</project>
`
	copyDependencies = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies"
	mavenRemedy      = "install Maven 3.6.3 or later (such as the package maven), point HEALTHLEX_NEO4J_MAVEN at one, " +
		"or unpack Neo4j Community 5.26 and set HEALTHLEX_NEO4J_DISTRIBUTION to its folder"
)

// libraries returns the folder of Neo4j's jars. In the cache it appears by a rename, so it is complete if it exists.
func (s *Server) libraries(ctx context.Context, java string) (string, error) {
	if s.settings.Distribution != "" {
		return distributionLibraries(s.settings.Distribution)
	}
	lib := filepath.Join(s.settings.Cache, "neo4j-"+Version)
	if exists(lib) {
		return lib, nil
	}
	unlock, err := s.lock(ctx, lib+".lock", "Waiting for another command that is installing Neo4j")
	if err != nil {
		return "", err
	}
	defer unlock()
	if exists(lib) {
		return lib, nil
	}
	return lib, s.install(ctx, java, lib)
}

func distributionLibraries(dir string) (string, error) {
	lib := filepath.Join(dir, "lib")
	jars, _ := os.ReadDir(lib) // an unreadable folder gets the same advice as a wrong one
	if !slices.ContainsFunc(jars, func(jar os.DirEntry) bool { return strings.HasPrefix(jar.Name(), "neo4j-kernel-") }) {
		return "", fmt.Errorf("found no Neo4j in %s: set neo4j.distribution to the unpacked folder that holds bin and lib", lib)
	}
	return lib, nil
}

// install leaves the fetching to Maven, so that the user's mirror, proxy and credentials hold.
func (s *Server) install(ctx context.Context, java, lib string) error {
	maven, err := findProgram(s.settings.Maven)
	if err != nil {
		return fmt.Errorf("fetching Neo4j needs Maven (%w): %s", err, mavenRemedy)
	}
	s.say("Fetching Neo4j Community " + Version + " (GPL-3, about 125 MB) with Maven, once, into " + lib)
	work, err := os.MkdirTemp(filepath.Dir(lib), "install-")
	if err != nil {
		return err
	}
	defer discard(work)
	if err := writeFile(filepath.Join(work, "pom.xml"), []byte(pom)); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, maven, "--batch-mode", "--quiet", "--strict-checksums", copyDependencies,
		"-DincludeScope=runtime", "-DoutputDirectory=lib")
	cmd.Dir = work
	cmd.Env = append(cmd.Environ(), "JAVACMD="+java) // for a Java that only our settings name
	if output, err := cmd.CombinedOutput(); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return fmt.Errorf("Maven could not fetch Neo4j (%w): check the network and Maven's proxy settings, or %s\n%s", err, mavenRemedy, gist(string(output)))
	}
	return os.Rename(filepath.Join(work, "lib"), lib)
}
