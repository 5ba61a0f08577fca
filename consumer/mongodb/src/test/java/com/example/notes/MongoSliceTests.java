package com.example.notes;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.beans.factory.annotation.Autowired;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(Mongo.class)
class MongoSliceTests extends MongoSlice {

	@Test
	void sliceGeneratesIds(@Autowired Notes notes) {
		Note saved = notes.save(Note.of(null, "ice"));
		assertThat(saved.lines().get(0).id()).isGreaterThan(saved.id().value());
		assertThat(notes.findById(saved.id())).contains(saved);
	}

}
