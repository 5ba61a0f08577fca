package dev.firn.small.plain;

import org.springframework.data.repository.CrudRepository;

interface Notes extends CrudRepository<Note, Long> {

}
