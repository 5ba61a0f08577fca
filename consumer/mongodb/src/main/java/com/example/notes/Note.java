package com.example.notes;

import java.util.List;
import java.util.stream.Stream;

import dev.firn.id.entity.SnowflakeId;

import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.mapping.Document;

@Document
public record Note(@Id @SnowflakeId NoteId id, NoteId replyTo, List<Line> lines) {

	static Note of(NoteId replyTo, String... lines) {
		return new Note(null, replyTo, Stream.of(lines).map((text) -> new Line(null, text)).toList());
	}

	public record Line(@SnowflakeId Long id, String text) {
	}

}
