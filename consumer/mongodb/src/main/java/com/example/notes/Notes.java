package com.example.notes;

import java.util.List;

import org.springframework.data.mongodb.repository.MongoRepository;

public interface Notes extends MongoRepository<Note, NoteId> {

	List<Note> findByReplyTo(NoteId note);

	List<Note> findByIdGreaterThan(NoteId note);

}
