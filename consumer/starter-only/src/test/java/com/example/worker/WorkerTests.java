package com.example.worker;

import java.nio.file.Path;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.entity.SnowflakeId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.boot.SpringApplication;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.util.ClassUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

class WorkerTests {

	@Test
	void issuesWithAFixedNumberAndADirectory(@TempDir Path directory) {
		try (var context = SpringApplication.run(WorkerApplication.class, "--firn.node.number=7",
				"--firn.node.directory=" + directory, "--firn.clock.startup-wait=0")) {
			long id = context.getBean(SnowflakeGenerator.class).nextId();
			assertThat(context.getBean(IdLayout.class).decode(id).node()).isEqualTo(7);
		}
	}

	@Test
	void withNoSourceStartUpListsTheChoices() {
		assertThatException().isThrownBy(() -> SpringApplication.run(WorkerApplication.class))
			.withRootCauseInstanceOf(StartRefusedException.class)
			.withStackTraceContaining("firn.node.number")
			.withStackTraceContaining("firn.enabled=false");
	}

	@Test
	void annotationsLoadWithoutHibernate() throws Exception {
		assertThat(ClassUtils.isPresent("org.hibernate.Session", null)).isFalse();
		assertThat(MergedAnnotations.from(Job.class.getDeclaredField("id")).isPresent(SnowflakeId.class)).isTrue();
	}

}
