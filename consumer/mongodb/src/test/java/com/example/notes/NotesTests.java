package com.example.notes;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.entity.SnowflakeId;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.data.mongodb.core.mapping.DBRef;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith({ Mongo.class, OutputCaptureExtension.class })
@SpringBootTest
class NotesTests {

	@Autowired
	private Notes notes;

	@Autowired
	private MongoTemplate template;

	@Test
	void theLedgerIsInMongoDbWithNothingSet(@Autowired SnowflakeGenerator ids, CapturedOutput output) {
		assertThat(this.template.findById("default/nodes/" + ids.status().number(), Document.class, "firn_ledger"))
			.containsKey("value");
		assertThat(output).contains("source mongodb").doesNotContainPattern("WARN.*(firn|d\\.f\\.i)");
	}

	@Test
	void aTypedIdIsStoredAsANumberAndQueried() {
		Note first = this.notes.save(Note.of(null, "ice", "snow"));
		List<Note> replies = this.notes.saveAll(List.of(Note.of(first.id()), Note.of(first.id(), "firn")));
		assertThat(first.lines()).extracting(Note.Line::id).doesNotContainNull().doesNotHaveDuplicates();
		assertThat(this.notes.save(first)).isEqualTo(first);
		assertThat(this.notes.findByReplyTo(first.id())).isEqualTo(replies);
		assertThat(this.notes.findByIdGreaterThan(first.id())).isEqualTo(replies);
		assertThat(this.template.findById(replies.get(0).id().value(), Document.class, "note"))
			.containsEntry("_id", replies.get(0).id().value())
			.containsEntry("replyTo", first.id().value());
	}

	@Test
	void aClassIsFilledAtItsFirstInsertIntoANamedCollection() {
		Tag saved = this.template.insert(new Tag(null, 0, null), "labels");
		assertThat(saved.id()).matches("\\d{19}");
		assertThat(saved.serial()).isPositive();
		assertThat(this.template.findById(saved.id(), Tag.class, "labels")).isEqualTo(saved);
	}

	@Test
	void referencesAndPlainValuesAreLeftAlone() {
		Draft referenced = new Draft();
		referenced.id = 5L;
		Draft draft = new Draft();
		draft.parent = referenced;
		referenced.parent = draft;
		draft.anything = List.of("text", 1);
		this.template.save(draft);
		assertThat(draft.id).isPositive();
		assertThat(draft.serial).isPositive();
		assertThat(referenced.serial).isNull();
		assertThat(this.template.insert(new HashMap<>(Map.of("plain", 1)), "labels")).containsKey("_id");
	}

	record Tag(@Id @SnowflakeId String id, @SnowflakeId(nonKey = true) long serial, @Version Long version) {
	}

	static class Draft {

		@SnowflakeId
		Long id;

		@SnowflakeId(nonKey = true)
		Long serial;

		@DBRef
		Draft parent;

		List<Serializable> anything;

	}

}
