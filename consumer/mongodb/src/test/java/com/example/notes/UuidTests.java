package com.example.notes;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

import com.mongodb.client.MongoClient;
import dev.firn.id.entity.UuidV7Id;
import org.bson.BsonBinary;
import org.bson.Document;
import org.bson.UuidRepresentation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.annotation.Id;
import org.springframework.data.domain.Sort;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.data.mongodb.core.mapping.FieldType;
import org.springframework.data.mongodb.core.mapping.MongoId;
import org.springframework.data.mongodb.core.mapping.MongoMappingContext;
import org.springframework.data.mongodb.core.query.Query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

/** Boot 3 stores a UUID with its bytes reversed, and Boot 4 not at all, until told. */
@ExtendWith(Mongo.class)
class UuidTests {

	private static final String SETTING = SpringBootVersion.getVersion().startsWith("3.")
			? "spring.data.mongodb.uuid-representation" : "spring.mongodb.representation.uuid";

	/** Maps the class at start-up, as a repository would. */
	private static ConfigurableApplicationContext start(Class<?> mapped, String... properties) {
		return new SpringApplicationBuilder(NotesApplication.class).properties(properties)
			.initializers((context) -> context.getBeanFactory().addBeanPostProcessor(new BeanPostProcessor() {
				@Override
				public Object postProcessAfterInitialization(Object bean, String name) {
					if (bean instanceof MongoMappingContext mapping) {
						mapping.getPersistentEntity(mapped);
					}
					return bean;
				}
			}))
			.run();
	}

	@Test
	void bootsDefaultIsRefusedWithTheSetting() {
		assertThatException().isThrownBy(() -> start(Scan.class).close())
			.withMessageContainingAll("Scan.id", SETTING + "=standard", SETTING + "=java-legacy");
	}

	@Test
	void withThatSettingTheServerSortsThemInTheOrderOfTheirMaking() {
		try (var context = start(Scan.class, SETTING + "=standard")) {
			MongoTemplate template = context.getBean(MongoTemplate.class);
			List<Scan> saved = Stream.generate(() -> template.insert(new Scan(null), "ordered")).limit(100).toList();
			assertThat(template.find(new Query().with(Sort.by("id")), Scan.class, "ordered")).isEqualTo(saved);
		}
	}

	@Test
	void thoseThatBoot3StoredAreStillFoundUnderItsSetting() {
		try (var context = start(Scan.class, SETTING + "=java-legacy")) {
			UUID stored = UUID.fromString("019b6e00-1234-7abc-8def-0123456789ab");
			context.getBean(MongoClient.class)
				.getDatabase("notes")
				.getCollection("old")
				.insertOne(new Document("_id", new BsonBinary(stored, UuidRepresentation.JAVA_LEGACY)));
			MongoTemplate template = context.getBean(MongoTemplate.class);
			assertThat(template.findById(stored, Scan.class, "old")).isEqualTo(new Scan(stored));
			assertThat(template.insert(new Scan(null), "old").id().version()).isEqualTo(7);
		}
	}

	@Test
	void oneThatIsStoredAsTextNeedsNoSettingAndAClassMappedLaterIsRefusedThen() {
		try (var context = start(Text.class)) {
			MongoTemplate template = context.getBean(MongoTemplate.class);
			Text saved = template.insert(new Text(null), "texts");
			assertThat(template.findAll(Document.class, "texts")).singleElement()
				.matches((document) -> document.get("_id").equals(saved.id().toString()));
			assertThatException().isThrownBy(() -> template.insert(new Scan(null), "refused"))
				.withMessageContaining(SETTING + "=standard");
		}
	}

	record Scan(@Id @UuidV7Id UUID id) {
	}

	record Text(@MongoId(FieldType.STRING) @UuidV7Id UUID id) {
	}

}
