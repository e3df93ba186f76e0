<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.weir</groupId>
    <artifactId>weir-parent</artifactId>
    <version>0.3.1-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>weir-admin</artifactId>
  <description>Lists, checks, backs up, imports and deletes stored state.</description>

  <properties>
    <weir.testFlags>--add-opens=java.base/java.nio=ALL-UNNAMED</weir.testFlags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.weir</groupId>
      <artifactId>weir-sql</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
