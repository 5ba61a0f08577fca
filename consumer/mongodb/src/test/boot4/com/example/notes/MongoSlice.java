package com.example.notes;

import org.springframework.boot.data.mongodb.test.autoconfigure.DataMongoTest;

@DataMongoTest
abstract class MongoSlice {

}
