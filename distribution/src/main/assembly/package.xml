<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>package</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>target/touchline-distribution-${project.version}.jar</source>
      <outputDirectory>lib</outputDirectory>
      <destName>classpath-local.jar</destName>
    </file>
    <file>
      <source>../dataflow/target/touchline-dataflow-${project.version}.jar</source>
      <outputDirectory>lib</outputDirectory>
      <destName>classpath-google.jar</destName>
    </file>
    <file>
      <source>../runners/target/flink-rpc-akka.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>target/touchline-job.jar</source>
    </file>
    <file>
      <source>target/completion.bash</source>
      <outputDirectory>share/bash-completion/completions</outputDirectory>
      <destName>touchline</destName>
    </file>
    <file>
      <source>../README.md</source>
    </file>
    <file>
      <source>target/THIRD-PARTY-LICENCES.txt</source>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>src/main/sh</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>../runners/src/main/sh</directory>
      <outputDirectory>lib</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>src/main/share</directory>
      <outputDirectory>share</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>../docs</directory>
      <outputDirectory>docs</outputDirectory>
    </fileSet>
    <!-- A jar that both class paths hold has one name, and is packed once. -->
    <fileSet>
      <directory>../dataflow/target/dependency</directory>
      <outputDirectory>lib</outputDirectory>
      <excludes>
        <exclude>fit-*.jar</exclude>
      </excludes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <!-- Its licence does not allow passing it on. Both class paths name it, so a user can add it. -->
        <exclude>com.garmin:fit</exclude>
        <!-- Here an older version would be picked than the class paths name, which is packed above. -->
        <exclude>net.bytebuddy:byte-buddy</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
